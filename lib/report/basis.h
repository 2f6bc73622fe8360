/* What the figures are: from undisturbed moments or whole spans, counted or timed. */
#ifndef REPORT_BASIS_H
#define REPORT_BASIS_H

#include "judge/estimate.h"
#include "results/units.h"

/* Beside enum mark: a figure from whole spans, among undisturbed ones. */
#define MARK_WHOLE_SPAN 0x100U

/* "3.61 GHz" */
struct short_text clock_text(double mhz);

bool has_undisturbed_rows(const struct results *results);

/* Whether all that have undisturbed figures give them at one clock speed. */
bool has_one_clock(const struct results *results);

/* What all the figures are, as a sentence; NULL for files that know only whole spans. */
const char *basis_text(const struct results *results);

/* Says if the figures are counts, or times in a guest. */
void print_figures_caveat(const struct results *results);

#endif
