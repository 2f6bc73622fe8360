/* The compare command: its arguments, and its three ways to answer. */
#ifndef REPORT_COMPARE_COMMAND_H
#define REPORT_COMPARE_COMMAND_H

#include "report/compare/compare.h"

#define COMPARE_USAGE                                                                    \
	"[--tsv | --check] [--markdown] [--only PATTERN] [--threshold PERCENT] "         \
	"BASE... [-- NEW...]"

/*
 * Takes the words after "compare", and returns the exit status. With --check,
 * any error exits 128, which stops a bisection and blames no commit.
 */
int compare_command(char **words);

/* For mail. With every_row, rows that are the same are shown too. */
void print_comparison(const struct results *results, const struct comparison *comparison,
                      bool every_row);

/* Says what would settle the unclear rows, and how to measure just those. */
void print_advice(const struct results *results, const struct comparison *comparison);

#endif
