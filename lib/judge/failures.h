/* Cases that failed or were skipped on either side of a comparison. */
#ifndef JUDGE_FAILURES_H
#define JUDGE_FAILURES_H

#include "judge/comparison.h"

/* The fail lines, or the skip lines, that name one case or probe. */
struct failure {
	enum remark_kind kind;
	const char *name;
	const char *reason; /* the new side's first, or else the base's */
	uint32_t times[2];  /* base, new */
	bool is_new;        /* it worked on the base side: a regression */
	bool has_rows;      /* among the comparison's changes */
};

struct failures {
	struct failure *at;
	uint32_t count;
};

/* A probe's name stands for all its rows, and a case's for its further figures. */
bool concerns(const char *name, const char *row);

/* Whether the patterns choose this case or probe, or anything below it. */
bool chooses_case(const char *patterns, const char *name);

/* only may be NULL. The caller frees the list. */
struct failures find_failures(const struct results *results,
                              const struct comparison *comparison, const char *only);

/*
 * Gives VERDICT_FAILED to the rows of new failures, before the tally, and counts
 * those that have no row for the tally to take.
 */
void mark_failures(const struct results *results, struct comparison *comparison,
                   const char *only);

#endif
