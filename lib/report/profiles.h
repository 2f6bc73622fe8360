/* Stored profiles: pooled over a configuration's runs and boots, and printed. */
#ifndef REPORT_PROFILES_H
#define REPORT_PROFILES_H

#include "results/results.h"

/* A function's cost, or its change, in the unit of cost_unit. */
struct part {
	const char *name; /* as it is shown: "memset", "libc.so.6 (user)" */
	double amount;
	double error;   /* of a count, half its range */
	bool one_sided; /* the other side has no such function */
};

/* Sorts them by size, largest first, and returns how many are not 0. */
size_t sort_parts(struct part *parts, size_t count);

struct pooled {
	struct dictionary names;
	struct part *costs; /* by name */
	double least;       /* up to this cost, a function may have been left out */
	double freedom;
	bool exact;   /* counted, not sampled */
	bool limited; /* the kernel could not be seen */
};

/* Samples give only shares, so they are scaled to the row's cost. Free the names. */
struct pooled pool_profiles(const struct results *results, uint32_t metric,
                            uint32_t config, double row_cost);

/* Costs add up, so a rate becomes the ns of one operation or MB. */
double unit_cost(const struct metric *metric, double value);
const char *cost_unit(const struct metric *metric);

/* What one cost is for, if the unit of the row is another: " a MB"; else "". */
const char *cost_phrase(const struct metric *metric);

/* For summary --all. */
void print_profiles(const struct results *results);

/* Why any is missing or partial; and if they are shown, what sampling gets wrong. */
void print_profile_caveats(const struct results *results, bool shown);

#endif
