/* Which run and metric a figure in Go's text belongs to, by the settings in force. */
#ifndef RESULTS_FORMATS_GO_RUNS_H
#define RESULTS_FORMATS_GO_RUNS_H

#include "results/formats/readers.h"

#define GO_PREFIX "Benchmark"

struct go_runs {
	struct source *source;
	struct run
	    settings; /* the "key: value" lines in force, as its env, label and package */
	const char *first_package;            /* that had a benchmark */
	uint32_t config, config_count, block; /* a block is one run of an export's */
	bool settings_changed, exported;
	struct number_map numbers; /* of directions, configurations, repeats and runs */
};

/* A benchmark's nth line belongs to the nth run. An export's lines are rounds of one. */
uint32_t go_find_run(struct go_runs *runs, const char *benchmark);

/* Export writes all but visible ASCII as %XX. */
void go_unescape(char *text);

/* The time has the benchmark's name, and B/op adds /stat=B_per_op to it. */
void go_name_metric(const struct go_runs *runs, char name[MAX_NAME + 2],
                    const char *benchmark, const char *unit);

/* From export's comment on the metric, or else from a "Unit" line. */
enum better go_direction(struct go_runs *runs, const char *name, const char *unit);

/* "key: value". An export has its environment in comments, below its label. */
void go_read_setting(struct go_runs *runs, char *line, bool may_be_log);

#endif
