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

#define WRAPPED "a mailer has wrapped or reflowed this table, or it is cut: " SAVE_AS_TEXT
#define SCALING_SECTION "Scaling: each copy, with one on every CPU"
#define UNKNOWN_RANK 998
#define VERDICTS "WORSE better same unclear untested missing FAILED [Wb=?F]"

enum { MOST_PRINTED_RUNS = 256, MOST_COLUMNS = 16, HANGING = 4, LONGEST_TEXT = 1024 };

enum form { SUMMARY, OLD_COMPARISON /* of release 0.1 */, COMPARISON };

/* The table that is being read. It has a run for each configuration, the base first. */
extern struct printed_table {
	enum form form;
	bool paired;
	bool undisturbed;              /* figures are, unless they are marked w */
	uint32_t first_run, count;     /* of the runs */
	uint32_t named;                /* how many of them have their name */
	double mhz[MOST_PRINTED_RUNS]; /* at which undisturbed figures are given, or 0 */
	uint32_t columns, configs[MOST_COLUMNS]; /* the configuration in each column */
	/* Where rows have labels */
	char *heading; /* less its direction; NULL above the first */
	enum better better;
	const char **across; /* in a grid, each column's "KEY=VALUE"; else NULL */
	struct metric owner; /* of the last row; without a name if that is unknown */
	bool whole_span;     /* its mark, which speaks for its further figures */
} printed;

struct figure {
	struct value value; /* in the printed unit; not .printed for an empty cell */
	bool whole_span;    /* marked w */
};

struct row {
	char *label;
	const char *unit;
	enum better better;
	struct figure figures[MOST_COLUMNS];
	const char **rest; /* the words that it has left */
};

/* header.c */

const char *read_title(void); /* adds the runs */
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
const char **words_of(const char *line);

bool parse_row(const char *line, struct row *row);

/* A further figure, such as "p99 24.2 us !", as a row of one column. */
bool parse_beside(const char **word, struct row *row);

/* Whether the line ends as a row does, or a heading. */
bool ends_like_row(const char *line);

/* Takes "(lower is better)" or its like off the text's end, if it is there. */
bool cut_direction(char *text, enum better *better);

/* labelled.c. The first two return whether the line was such. */

bool take_heading(char *line);
bool take_grid_heads(const char *line);
void add_labelled_row(const struct row *row);
void add_further_figures(const char **words); /* further figures of the last row */

/* label_names.c leads from labels back to the metrics' names. */

struct labelled {
	const char *section, *label;
	const char *axes[2]; /* a grid cell's "KEY=VALUE", which its title lacks; or "" */
};

/* NULL if the label is of no known case, or has an unknown phrase. */
const char *name_of_label(struct labelled row);

/* A case's further figure: "LABEL: label" is NAME/stat=stat. */
struct stat_label {
	const char *label, *stat;
	enum better better;
	const char *unit; /* needed only where two have one label */
};

/* NULL if no further figure has this label and base unit. */
const struct stat_label *find_stat(const char *label, const char *unit);

/* Where the probes put the section that a heading begins with, or UNKNOWN_RANK. */
uint32_t section_rank(const char *section);

#endif
