/* What a trend runs along: the configurations, or the runs of a nightly job. */
#ifndef REPORT_TREND_HISTORY_H
#define REPORT_TREND_HISTORY_H

#include "judge/compare.h"

/* With fewer points, a series says too little of its own noise. */
#define FEWEST_FOR_NOISE 10

struct point {
	const char *name;
	const struct run *run; /* its first */
	struct run_set set;
};

struct history {
	const struct results *results;
	struct point *points; /* they last until the program ends */
	uint32_t count;
	const char *noun; /* for a point: "run" or "version" */
	bool by_run;
	bool by_value; /* each run is one row of a table, so it lacks no other */
};

struct history history_of(const struct results *results);

/* On the metric's own basis. */
struct estimate estimate_at(const struct history *history, uint32_t metric,
                            uint32_t point);

/* Whether its points follow one another, as versions and nights do, and sides do not. */
bool has_order(const struct history *history);

#endif
