/* Two configurations, and a verdict on each metric. */
#ifndef JUDGE_COMPARE_H
#define JUDGE_COMPARE_H

#include "judge/comparison.h"

extern const char *const verdict_words[VERDICTS];

/* "2 worse, 5 same", or "". */
const char *verdict_counts(const uint32_t tally[VERDICTS]);

/* All zeros gives the defaults. No choice of rows changes a row's verdict. */
struct compare_options {
	double threshold; /* as a share */
	const char *only; /* shell patterns, parted by blanks or commas */
	bool exact;       /* a row's name takes no /stat= or other row below it */
};

bool is_chosen(const struct results *results, const char *name,
               struct compare_options options);

/* The one in the options, or else the default for these results. */
double threshold_of(const struct results *results, struct compare_options options);

/* How many share a risk. Headlines keep to themselves, since details outnumber them. */
uint32_t count_tests(const struct results *results, uint32_t config, bool headlines);

struct comparison compare_configs(const struct results *results, uint32_t base,
                                  uint32_t new, struct compare_options options);
void comparison_free(struct comparison *comparison);

#endif
