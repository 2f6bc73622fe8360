/* What a results file says of where a row's time went: its counters and its profile. */
#ifndef RESULTS_CAUSES_H
#define RESULTS_CAUSES_H

#include "base/store.h"

/* All is for one unit of the row: an operation, or a MB. */

struct count {
	uint32_t name; /* in counter_names */
	float each;
};

/* One process's. Those that were 0 are left out. */
struct counters {
	uint32_t metric, run;
	float value, units; /* its whole-span value, and how many units that was of */
	uint32_t first, count;
};

struct function {
	const char *name; /* for user time, of a program or library */
	bool kernel;
	double share, error; /* of the row's figure */
};

struct profile {
	uint32_t metric, run;
	uint64_t samples, passes; /* 0 if none could be taken */
	const char *limit;        /* what is missing and why, or NULL */
	uint32_t first, count;    /* by falling share; the least are left out */
	double unit_ns;           /* or the count, if it is exact */
	bool exact; /* counted: it has no samples, and its functions are in no order */
};

struct causes {
	struct counters *counters;
	struct count *counts;
	struct profile *profiles;
	struct function *functions;
	uint32_t counters_count, count_count, profile_count, function_count;
	struct dictionary counter_names;
};

#endif
