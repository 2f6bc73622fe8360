/* Cases that fail on the new side of a comparison. */
#ifndef JUDGE_FAILURES_H
#define JUDGE_FAILURES_H

#include "judge/comparison.h"

/* A probe's name stands for all its rows, and a case's for its further figures. */
bool concerns(const char *name, const char *row);

/* Whether the patterns choose this case or probe, or anything below it. */
bool chooses_case(const char *patterns, const char *name);

/*
 * Gives VERDICT_FAILED to the rows of new failures, before the tally, and counts
 * those that have no row for the tally to take. only may be NULL.
 */
void mark_failures(const struct results *results, struct comparison *comparison,
                   const char *only);

#endif
