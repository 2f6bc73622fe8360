/* A comparison as the rows of compare --tsv. */
#ifndef REPORT_COMPARE_TSV_H
#define REPORT_COMPARE_TSV_H

#include "judge/compare.h"

void print_change_header(void);

void print_change_between(const struct results *results, const char *base,
                          const char *new, const struct change *change);

/* Every change, and then any new failure that has no row. only may be NULL. */
void print_changes(const struct results *results, const struct comparison *comparison,
                   const char *only);

#endif
