/* What one side's probes offer to measure. Patterns are parted by blanks. */
#ifndef RUN_OFFERS_H
#define RUN_OFFERS_H

#include "run/side.h"

struct offer {
	struct jobs jobs;      /* also one for each name that cannot run here */
	struct words optional; /* names that run only if ONLY selects them */
	struct words planless; /* probes that were not asked, or gave no plan */
	struct words excuses;  /* skip and fail lines */
	struct words excused;  /* the names that they skip, and the probes that failed */
};

/*
 * Adds to each side's offer the probe's plan, or with a name only its job. They are all
 * asked before any answers, since guests are slow.
 */
void ask_probe(const struct side *sides, size_t count, struct offer *offers,
               const char *probe, const char *profile, const char *name);

void add_skipped(struct offer *offer, const char *name, const char *reason);

/* The patterns that select none. A probe without a plan stands for any of its names. */
const char *unmatched(const struct offer *offer, const char *patterns);

/* Whether any of the patterns could select some name of the probe. */
bool may_select(const char *probe, const char *patterns);

#endif
