/* What a trend runs along: the configurations, or the runs of a nightly job. */
#ifndef REPORT_TREND_HISTORY_H
#define REPORT_TREND_HISTORY_H

#include "judge/estimate.h"

/* With fewer points, a series says too little of its own noise. */
#define FEWEST_IN_LONG 10

struct history {
	const struct results *results;
	uint32_t count; /* of its points */
	bool by_run;
	bool is_long;                 /* judged as a whole, not neighbour by neighbour */
	struct short_text *run_names; /* if by_run */
};

struct history history_of(const struct results *results);
void history_free(struct history *history);

const char *point_name(const struct history *history, uint32_t point);
const struct run *point_run(const struct history *history, uint32_t point);

/* "run" or "version". */
const char *point_noun(const struct history *history);

/* A metric's estimate at each point. The caller frees them. */
struct estimate *estimates_of(const struct history *history, uint32_t metric);

/* The points at which the metric has values, rising. The caller frees them. */
uint32_t *points_with(const struct history *history, uint32_t metric, uint32_t *count);
uint32_t count_points_with(const struct history *history, uint32_t metric);

#endif
