/*
 * The tables that we print, read back. All have a title, lines of facts, and such rows:
 *
 *   LABEL [(w)] [(DIRECTION)] UNIT CELLS
 *
 * In a summary:     {FIGURE SPREAD | -}... [MARKS] {LABEL FIGURE [UNIT] [MARKS]}...
 * Of two sides:     FIGURE FIGURE [CHANGE] [+/-MARGIN | LOW..HIGH] [VERDICT]
 * Of more than two: {FIGURE | CHANGE} [VERDICT], for each column
 */
#ifndef RESULTS_PRINTED_PRINTED_H
#define RESULTS_PRINTED_PRINTED_H

#include "results/formats/readers.h"

#define TITLE "^osgauge ?([0-9.]*): +"
#define VERDICTS "WORSE better same unclear untested missing FAILED [Wb=?F]"

enum { MOST_PRINTED_RUNS = 256, MOST_COLUMNS = 16, HANGING = 4, LONGEST_TEXT = 1024 };

/* The table that is being read. It has a run for each configuration, the base first. */
extern struct printed_table {
	enum form {
		SUMMARY,
		OLD_COMPARISON,
		COMPARISON
	} form; /* old is of release 0.1 */
	bool paired;
	bool undisturbed;              /* figures are, unless they are marked w */
	uint32_t first_run, count;     /* of the runs */
	uint32_t named;                /* how many of them have their name */
	double mhz[MOST_PRINTED_RUNS]; /* at which undisturbed figures are given, or 0 */
	uint32_t columns, configs[MOST_COLUMNS]; /* the configuration in each column */
} printed;

struct figure {
	struct value value; /* in the printed unit; not .printed for an empty cell */
	bool whole_span;    /* marked w */
};

struct row {
	char *label;
	const char *unit;
	bool has_direction;
	enum better better;
	struct figure figures[MOST_COLUMNS];
	const char *const *rest; /* the words that it has left */
};

/* header.c */

/* A line with those that hang below it. The second moves past them. */
char *joined_at(const char *line);
char *take_joined(void);

void begin_printed(enum form form, uint32_t count);
void name_next_run(const char *name);
void read_header_line(const char *line);

/* The configuration that the whole text names or numbers; or NOT_FOUND. */
uint32_t config_named(const char *text);

/* If the whole line names configurations, they become the columns. */
bool take_column_heads(const char *line);

/* Of the metric, it takes the name, the direction and the printed unit. */
void add_printed_figure(const struct metric *metric, struct figure figure,
                        uint32_t config);

/* row.c */

/* A line's words, and then "". */
const char *const *words_of(const char *line);

bool parse_row(const char *line, struct row *row);

/* A further figure, such as "p99 24.2 us !", as a row of one column. */
bool parse_beside(const char *const *word, struct row *row);

/* Whether the line ends as a row does, or a heading. */
bool ends_like_row(const char *line);

/* Takes "(lower is better)" or its like off the text's end, if it is there. */
bool cut_direction(char *text, enum better *better);

#endif
