/* Stored profiles: pooled over a configuration's runs and boots, and printed. */
#ifndef REPORT_PROFILES_H
#define REPORT_PROFILES_H

#include "results/results.h"

/* In the unit of cost_unit. Counted functions have half their range as the error. */
struct cost {
	double amount, error;
};

struct pooled {
	struct dictionary names; /* as they are shown: "memset", "libc.so.6 (user)" */
	struct cost *costs;      /* by name */
	double least;            /* up to this cost, a function may have been left out */
	double freedom;
	bool exact;   /* counted, not sampled */
	bool limited; /* the kernel could not be seen */
};

/* Samples give only shares, so they are scaled to the row's cost. Free the names. */
struct pooled pool_profiles(const struct results *results, uint32_t metric,
                            uint32_t config, double row_cost);

/* Costs add up: a rate becomes the ns of one operation or MB, and others stay as they
 * are. */
double unit_cost(const struct metric *metric, double value);
const char *cost_unit(const struct metric *metric);

/* What one cost is for, if the unit of the row is another: " a MB"; else "". */
const char *cost_phrase(const struct metric *metric);

/* For summary --all. */
void print_profiles(const struct results *results);

/* Why any profile is missing or partial; and if they are shown, what sampling gets wrong.
 */
void print_profile_caveats(const struct results *results, bool shown);

#endif
