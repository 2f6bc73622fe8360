/* The report's commands. Each prints finished results to standard output. */
#ifndef REPORT_COMMANDS_H
#define REPORT_COMMANDS_H

#include "judge/compare.h"

struct summary_style {
	bool all, classic, bonnie, best;
	bool every_row; /* details too, as with all, but no profiles */
};

void print_summary(const struct results *results, struct summary_style style);

struct compare_style {
	bool all, tsv, check;
};

/* Each later configuration against the first. Returns the status for --check, or 0. */
int print_comparison(const struct results *results, struct compare_options options,
                     struct compare_style style);

/* The same for a history, which takes two runs or more. */
int print_trend(const struct results *results, struct compare_options options,
                struct compare_style style);

/*
 * Makes a new file, whole or not at all: SVG if its name ends so, and else HTML. "-" is
 * standard output. Returns 0, or an errno.
 */
int plot_to_file(const struct results *results, struct compare_options options,
                 const char *path);

/* only may be NULL. False, after a message, if the request cannot be met. */
bool export_results(const struct results *results, const char *format, const char *only);

/* Text as a cell of a table, and the tab or comma after it. */
void print_cell(const char *text, char separator);

/* compare/tsv.c: a comparison as the rows of --tsv. */
void print_change_header(void);
void print_change_between(const struct results *results, const char *base,
                          const char *new, const struct change *change);

/* Every change, and then any new failure that has no row. */
void print_changes(const struct results *results, const struct comparison *comparison);

#endif
