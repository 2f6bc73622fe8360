/* How a point is measured: by the clock, or under --counted by QEMU's plugin. */
#ifndef PROBE_METHOD_H
#define PROBE_METHOD_H

#include "probe/figures.h"

struct method {
	/* The groups of keys at which the suite runs a case with .scaling. */
	const char *(*scaling)(const struct probe_case *which);
	uint64_t largest_file; /* of the default sizes, except in the full profile */
	bool keeps_deadline;   /* false if the supervisor's ticks would count as work */

	/* In the supervisor. The first two may be NULL. */
	struct points (*choose)(struct points points);
	const char *(*before)(const struct point *point); /* why to skip it, or NULL */
	void (*after)(const struct point *point, struct result *result);

	/* In a copy: probe_time, probe_pause, probe_resume and the probe_span calls. */
	struct tally (*time)(void (*run)(uint64_t n), double share);
	void (*pause)(void), (*resume)(void);
	void (*begin)(void), (*end)(void), (*units)(double units);
};

extern const struct method timed_method, counted_method;

#endif
