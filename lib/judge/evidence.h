/* What any set of runs shows: a configuration, or a stretch of a history. */
#ifndef JUDGE_EVIDENCE_H
#define JUDGE_EVIDENCE_H

#include "judge/estimate.h"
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

/* Of one metric, on one basis. */
struct evidence {
	struct estimate estimate;
	struct sample sample; /* the caller frees its observations */
	double quantile;      /* of a run's values, which gives its figure */
	double distance;      /* the usual one between its CPUs, or 0 */
};

struct evidence gather_evidence(const struct results *results, const struct run_set *set,
                                uint32_t metric, enum basis basis);

#endif
