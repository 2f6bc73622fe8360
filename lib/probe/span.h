/* The timed span: which of its moments count, and what the first copy used in it. */
#ifndef PROBE_SPAN_H
#define PROBE_SPAN_H

#include "probe/figures.h"
#include "probe/sampler.h"

/* When timing began, paused, resumed, ... and ended. */
struct moments {
	size_t count;
	uint64_t ns[1 << 20];
};

extern struct moments *timed_moments; /* set only while profiling */

bool was_timed(const struct moments *moments, uint64_t ns);

/* As the probe_span calls. */
void span_begin(void);
void span_end(void);
void span_units(double units);

void span_leave_out(uint64_t from_ns, uint64_t to_ns);

/* Corrects and adds to the counters of a sampler's span. It may do more operations. */
void span_complete(struct sampler *sampler, const struct tally *tally);

/* For --counters, in the supervisor: gives them as further figures. */
void add_counter_figures(struct result *result);

#endif
