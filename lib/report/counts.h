/* What reports say of counted instructions, and of times taken in a guest. */
#ifndef REPORT_COUNTS_H
#define REPORT_COUNTS_H

#include "results/results.h"

/* True if there are counts and no times or rates, so that no noise reaches a figure. */
bool is_all_counted(const struct results *results);

/* The lines that say what kind of figures these are; NULL for times on a host. */
const char *figures_caveat(const struct results *results);
void print_figures_caveat(const struct results *results);

#endif
