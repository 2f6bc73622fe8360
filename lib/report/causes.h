/* A row's change by function, from the profiles of its two sides, sampled or counted. */
#ifndef REPORT_CAUSES_H
#define REPORT_CAUSES_H

#include "base/words.h"
#include "judge/comparison.h"

/* Amounts are costs (profiles.h), above 0 where the new side spends more. */
struct part {
	const char *name;
	double amount;
};

/* Work that one function lost and another gained, as by inlining or a new name. */
struct moved_work {
	const char *from, *to;
	double amount;
};

struct parts {
	struct part *at; /* largest first, less the work that moved */
	struct moved_work *moves;
	size_t count, move_count;
	double change; /* the whole of it; what the parts leave is spread elsewhere */
	bool known;    /* both sides have a profile */
};

/* Only functions that changed by more than their own noise. */
struct parts parts_of_change(const struct results *results,
                             const struct comparison *comparison,
                             const struct change *change);
void free_parts(struct parts *parts);

/* The function that accounts for at least half of the change; else NULL. */
const char *main_cause(const struct parts *parts);

/*
 * "memset +724, rest +3", of at most so many functions, and in at most so many
 * columns if more than one. The amounts add up to the change as printed.
 */
const char *parts_text(const struct metric *metric, const struct parts *parts,
                       size_t most, int width);

/* "120 moved from a to b" */
const char *move_text(const struct metric *metric, const struct moved_work *move);

#endif
