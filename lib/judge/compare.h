/* Two configurations, and a verdict on each metric. */
#ifndef JUDGE_COMPARE_H
#define JUDGE_COMPARE_H

#include "judge/comparison.h"

extern const char *const verdict_words[VERDICTS];

/* All zeros gives the defaults. No choice of rows changes a row's verdict. */
struct compare_options {
	double threshold; /* as a share */
	const char *only; /* shell patterns, parted by blanks or commas */
	bool exact;       /* a row's name takes no /stat= or other row below it */
	double tests; /* that share the risk, if more than this comparison's rows do */
};

bool is_chosen(const struct results *results, const char *name,
               struct compare_options options);

/* The one in the options, or else the default for these results. */
double threshold_of(const struct results *results, struct compare_options options);

struct comparison compare_configs(const struct results *results, uint32_t base,
                                  uint32_t new, struct compare_options options);
void comparison_free(struct comparison *comparison);

#endif
