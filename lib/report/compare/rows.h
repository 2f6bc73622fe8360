/* The rows of a printed comparison: settled, unclear, then missing. */
#ifndef REPORT_COMPARE_ROWS_H
#define REPORT_COMPARE_ROWS_H

#include "judge/compare.h"

struct page {
	const struct results *results;
	const struct comparison *comparison;
	const struct config *sides[2];
	bool has_undisturbed, has_whole_spans;       /* among all rows */
	bool has_rows, has_bounds, marked, by_pairs; /* what was printed, for the key */
	bool has_profiles;
};

/* The unclear rows as indices of changes, likeliest change first. Free the list. */
uint32_t *rank_unclear(const struct results *results, const struct comparison *comparison,
                       uint32_t *count);

void print_rows(struct page *page, bool every_row);

#endif
