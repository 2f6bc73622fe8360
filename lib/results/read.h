/* Reading every kind of results. Nothing here prints or exits on bad input. */
#ifndef RESULTS_READ_H
#define RESULTS_READ_H

#include "results/results.h"
#include "stats/calm.h"

#define MAX_FILE_MIB 256
#define MAX_LINE 16384      /* bytes */
#define MAX_NAME 255        /* bytes in a metric's name */
#define MAX_ENV 1000        /* keys in a run */
#define MAX_VALUES 20000000 /* in all files together */

struct read_error {
	char text[1024]; /* "FILE:LINE: cause" */
};

/*
 * After a failure the results are good only for results_free. "-" is standard input.
 * A run that one call meets twice, in whatever form, counts once, with a warning.
 */
bool read_distinct_files(struct results *results, char *const *paths, size_t count,
                         struct read_error *error);
bool read_bytes(struct results *results, const char *file, const void *bytes, size_t size,
                struct read_error *error);

/* Whether a cell needs an apostrophe before it in CSV, which the reader takes off. */
bool looks_like_formula(const char *text);

/* "calm=VALUE,BATCHES,MHZ,LEVEL,CPU" on a value line, which the driver reads too. */
#define CALM_MARK "calm="
#define CALM_LEVEL_KEY "calm_level.%u" /* by CPU */

struct calm_mark {
	struct calm calm;
	uint32_t cpu;
};

/* The text starts with CALM_MARK, and ends at a blank. */
bool parse_calm_mark(const char *text, struct calm_mark *mark);

/* Above a summary's profiles, where its rows end. */
#define PROFILES_TITLE "Profiles: the largest parts of each row's cost"

/* Above the table of summary --bonnie, which the reader refuses. */
#define BONNIE_TITLE "Bonnie's phases (higher rates are better; 100 %CPU is one CPU)"

#endif
