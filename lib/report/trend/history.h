/* What a trend runs along: the configurations, or the runs of a nightly job. */
#ifndef REPORT_TREND_HISTORY_H
#define REPORT_TREND_HISTORY_H

#include "judge/compare.h"

/* With fewer points, a series says too little of its own noise. */
#define FEWEST_FOR_NOISE 10

struct history {
	const struct results *results;
	uint32_t count; /* of its points */
	bool by_run;
	bool by_value; /* each run is one row of a table, so it lacks no other */
	struct short_text *run_names; /* if by_run */
};

struct history history_of(const struct results *results);
void history_free(struct history *history);

/* Whether its points follow one another, as versions and nights do, and sides do not. */
bool has_order(const struct history *history);

const char *point_name(const struct history *history, uint32_t point);
uint32_t point_of_run(const struct history *history, uint32_t run);
const struct run *first_run_of(const struct history *history, uint32_t point);

/* "run" or "version". */
const char *point_noun(const struct history *history);

struct series series_at(const struct history *history, uint32_t metric, uint32_t point,
                        enum basis basis);
bool was_measured(const struct history *history, uint32_t metric, uint32_t point);

/* On the metric's own basis. */
struct estimate estimate_at(const struct history *history, uint32_t metric,
                            uint32_t point);

#endif
