/* The counters that changed with a row, beyond their own noise. */
#ifndef REPORT_COUNTERS_H
#define REPORT_COUNTERS_H

#include "base/words.h"
#include "judge/comparison.h"

/* All are for one operation, or one MB. */
struct moved_counters {
	struct words texts; /* the most telling first: "page faults 0 -> 1" */
	const char *first;  /* the name of that one, or NULL */
	double size;        /* its change, over the cost of the row */
};

struct moved_counters moved_counters(const struct results *results,
                                     const struct comparison *comparison,
                                     const struct change *change);

#endif
