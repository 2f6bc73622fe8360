/* The compare command: its arguments, and its three ways to answer. */
#ifndef REPORT_COMPARE_COMMAND_H
#define REPORT_COMPARE_COMMAND_H

#include "report/compare/compare.h"

#define COMPARE_USAGE                                                                    \
	"[--tsv | --check] [--only PATTERN] [--threshold PERCENT] BASE... [-- NEW...]"

struct compare_request {
	bool tsv, check;
	char only[16384];
	double threshold;
	char **files;
	int file_count;
	int base_count; /* the files before "--"; 0 without one */
};

/*
 * Exits on a usage error. After --check, every exit before run_compare has
 * answered becomes 128, which stops a bisection and blames no commit.
 */
void parse_compare(char **words, struct compare_request *request);

/* Returns the exit status. */
int run_compare(const struct results *results, const struct compare_request *request);

/* For mail. With every_row, rows that are the same are shown too. */
void print_comparison(const struct results *results, const struct comparison *comparison,
                      bool every_row);

/* Says what would settle the unclear rows, and how to measure just those. */
void print_advice(const struct results *results, const struct comparison *comparison);

#endif
