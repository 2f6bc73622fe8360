/* What to do about unclear rows. */
#ifndef REPORT_COMPARE_ADVICE_H
#define REPORT_COMPARE_ADVICE_H

#include "judge/compare.h"

/* Says what would settle the unclear rows, and how to measure just those. */
void print_advice(const struct results *results, const struct comparison *comparison);

#endif
