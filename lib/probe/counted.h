/*
 * A copy's span under --counted, in a guest whose QEMU counts between our marks. A pass
 * is a rest, the work, and another rest in which the kernel does what it put off.
 */
#ifndef PROBE_COUNTED_H
#define PROBE_COUNTED_H

#include "probe/probe.h"

/* In the supervisor, before it starts this many copies: 1 or 2. */
void count_prepare(uint64_t copies);

/* These stand in for probe_time and the probe_span calls. The tally is of all it ran. */
struct tally count_operations(void (*run)(uint64_t n), double share);
void count_begin(void);
void count_end(void);
void count_units(double units);

/* Outside a counted span, these do nothing. */
void count_pause(void);
void count_resume(void);

#endif
