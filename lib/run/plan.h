/* What "run" and "ab" measure, and so what "list" shows. */
#ifndef RUN_PLAN_H
#define RUN_PLAN_H

#include "run/job.h"
#include "run/side.h"

struct plan {
	/* The first side's. Another that lacks one of their names has an excuse. */
	struct jobs jobs;
	/* For each side, skip and fail lines for what it cannot run. */
	struct words excuses[MAX_SIDES];
	struct words lacking[MAX_SIDES]; /* names */
};

/* With `for_check`, it has only the jobs that --check judges. */
struct plan make_plan(struct side *sides, size_t count, bool for_check);

#endif
