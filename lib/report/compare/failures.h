/* Cases that failed or were skipped on either side of a comparison. */
#ifndef REPORT_COMPARE_FAILURES_H
#define REPORT_COMPARE_FAILURES_H

#include "judge/failures.h"

/* A line for each reason: of the new failures, or else of all the others. */
void print_failures(const struct results *results, const struct comparison *comparison,
                    struct failures failures, bool new_ones);

#endif
