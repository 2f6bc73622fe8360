/* Adds up samples by function or library. It knows no process, so tests can feed it. */
#ifndef PROBE_COSTS_H
#define PROBE_COSTS_H

#include "os/sampling.h"
#include "probe/span.h"

enum { MAX_PASSES = 5 };

/* One process that did a case's work. */
struct pass {
	struct os_sampling sampling;
	struct moments timed;
	double unit_ns; /* its own figure, as the time of one unit */
	double hit_ns;  /* what a sample adds to that */
};

struct cost {
	const char *name; /* "kernel FUNCTION" or "user PROGRAM" */
	double ns, error; /* of a unit; the standard error is from the passes */
};

struct costs {
	struct cost *at; /* by falling time */
	size_t count, hits;
	double unit_ns; /* the mean of the passes' own figures */
};

/* Of two passes or more. The kernel's functions are named by base/symbols.h. */
struct costs costs_of(const struct pass *passes, size_t count);

#endif
