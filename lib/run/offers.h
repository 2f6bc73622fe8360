/* What one side's probes offer to measure, of what ONLY, SKIP and LIKE choose. */
#ifndef RUN_OFFERS_H
#define RUN_OFFERS_H

#include "run/job.h"
#include "run/select.h"
#include "run/side.h"

struct offer {
	struct jobs jobs;
	struct words excuses;  /* skip and fail lines, for what cannot be run */
	struct words optional; /* names that run only if ONLY selects them */
	bool has_work;         /* beyond the controls that always run */
};

/* Only saves time, where sides may work at once and are slow to start. */
void fetch_offers_at_once(const struct side *sides, size_t count);

/* Asks the side's probes, or reads LIKE, which may set its profile. */
struct offer take_offers(struct side *side, struct selection *selection);

#endif
