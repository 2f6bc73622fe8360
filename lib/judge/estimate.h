/* What a series of values comes to: a figure, and how far it can be trusted. */
#ifndef JUDGE_ESTIMATE_H
#define JUDGE_ESTIMATE_H

#include "results/results.h"
#include "stats/stats.h"

#define UNSTEADY_SPREAD 0.10

enum spread_kind { NO_VALUE, ONE_VALUE, RANGE, INTERVAL };

struct estimate {
	enum spread_kind kind;
	size_t values; /* that it is from */
	double figure; /* the median of the runs' figures, each the series' quantile */
	struct interval bounds;
	double spread;  /* to the farther bound, as a share */
	bool printed;   /* some value is from a summary, so its rounds are unknown */
	unsigned marks; /* those that can have moved the figure */
};

/*
 * One run is judged by its rounds, and several by their figures, since rounds
 * of one run share its luck. Too few runs for an interval give their range,
 * widened to the spread of all their rounds together.
 */
struct estimate estimate_of(struct series series);

/* Whether so many marked values can move a figure, which shrugs off a few. */
static inline bool is_telling_share(size_t marked, size_t all)
{
	return 4 * marked > all;
}

#endif
