/* Why a row changed: its functions, sampled or counted, and the counters beside it. */
#ifndef REPORT_CAUSES_H
#define REPORT_CAUSES_H

#include "base/words.h"
#include "judge/comparison.h"
#include "report/profiles.h"

/* Amounts are above 0 where the new side spends more. */
struct parts {
	struct part *at;    /* largest first, less the work that moved */
	struct part *moves; /* "from a to b", as by inlining or a new name */
	size_t count, move_count;
	double change; /* the whole of it; what the parts leave is spread elsewhere */
	bool known;    /* both sides have a profile */
};

/* Only functions that changed by more than their own noise. */
struct parts parts_of_change(const struct results *results,
                             const struct comparison *comparison,
                             const struct change *change);

/* The function that accounts for at least half of the change; else NULL. */
const char *main_cause(const struct parts *parts);

/*
 * "memset +724, rest +3", of at most so many functions, and in at most so many
 * columns if more than one. The amounts add up to the change as printed.
 */
const char *parts_text(const struct metric *metric, const struct parts *parts,
                       size_t most, int width);

/* "120 moved from a to b" */
const char *move_text(const struct metric *metric, const struct part *move);

/* counters.c: those that changed beyond their own noise, for one operation or MB. */
struct moved_counters {
	struct words texts; /* the most telling first: "page faults 0 -> 1" */
	const char *first;  /* the name of that one, or NULL */
	double size;        /* its change, over the cost of the row */
};

struct moved_counters moved_counters(const struct results *results,
                                     const struct comparison *comparison,
                                     const struct change *change);

#endif
