/* What one side's probes offer to measure. */
#ifndef RUN_OFFERS_H
#define RUN_OFFERS_H

#include "run/side.h"

struct offer {
	struct jobs jobs;
	struct words skipped, reasons; /* names that cannot run here, and why not */
	struct words optional;         /* names that run only if ONLY selects them */
	struct words planless;         /* probes that were not asked, or gave no plan */
	struct words failed;           /* those that failed to */
	struct words excuses;          /* a skip or fail line for each that gave none */
};

/*
 * Adds to each side's offer the probe's plan, or with a name only its job. They are all
 * asked before any answers, since guests are slow.
 */
void ask_probe(const struct side *sides, size_t count, struct offer *offers,
               const char *probe, const char *profile, const char *name);

void add_skipped(struct offer *offer, const char *name, const char *reason);

/* Adds what another offer has of these names. */
void add_offer(struct offer *offer, const struct offer *more, const struct words *names);

/* Those of its names, skipped or not, that any of the patterns selects. */
struct words selected(const struct offer *offer, const struct words *patterns);

/* The patterns that select none. A probe without a plan stands for any of its names. */
struct words unmatched(const struct offer *offer, const struct words *patterns);

/* Whether any of the patterns could select some name of the probe. */
bool may_select(const char *probe, const struct words *patterns);

/* choose.c: fills in each side's offer. False if the first has nothing to measure. */
bool choose_offers(const struct side *sides, size_t count, struct offer *offers,
                   bool for_check);

#endif
