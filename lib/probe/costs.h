/* Adds up samples by function or library. It knows no process, so tests can feed it. */
#ifndef PROBE_COSTS_H
#define PROBE_COSTS_H

#include "base/store.h"
#include "os/sampling.h"

#define UNNAMED "(unnamed)"

enum { MAX_PASSES = 5 };

struct cost {
	const char *name; /* "kernel FUNCTION" or "user PROGRAM" */
	uint32_t hits[MAX_PASSES];
	double ns, error; /* of a unit; the standard error is from the passes */
};

/* Starts as all zeros. */
struct costs {
	struct dictionary names;
	struct cost *at;
	size_t count, hits, passes;
	double unit_ns;               /* the mean of the passes' own figures */
	double hit_share[MAX_PASSES]; /* of its pass's figure */
};

/* A process's own mapping there, or else the latest: it has inherited that one. */
const char *mapping_at(const struct os_mapping *mappings, size_t count, pid_t pid,
                       uint64_t address);

void add_hit(struct costs *costs, bool kernel, const char *name);

/* With the pass's own figure, as the time of one unit, and what a hit adds to that. */
void end_pass(struct costs *costs, double unit_ns, double hit_ns);

/* After the last pass: fills in each one's time, and sorts them by falling time. */
void sum_costs(struct costs *costs);

#endif
