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

/* Text as a cell of a tab-separated table, and the tab after it. */
void print_cell(const char *text);

#endif
