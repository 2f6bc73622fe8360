/* The values of any set of runs: a configuration, or a stretch of a history. */
#ifndef JUDGE_SERIES_H
#define JUDGE_SERIES_H

#include "results/results.h"
#include "stats/verdict.h"

struct run_set {
	const uint32_t *runs;
	const double
	    *factors; /* if set, they scale each run's values, but no control's */
	uint32_t count;
	size_t values, busy_values; /* of all metrics */
	double mhz;                 /* the median beside its undisturbed values, or 0 */
	struct interval clocks;     /* the middle four fifths of those */
};

/* It points at the list, which is not empty. */
struct run_set run_set_of(const struct results *results, const uint32_t *runs,
                          uint32_t count);

/* A copy, for series_free. */
struct series series_of(const struct results *results, const struct run_set *set,
                        uint32_t metric, enum basis basis);
void series_free(struct series series);

/* The caller frees its observations. */
struct sample sample_of(const struct results *results, struct series series, bool paired);

#endif
