/* The CPUs that this probe may use. */
#ifndef PROBE_CPUS_H
#define PROBE_CPUS_H

#include "probe/probe.h"

extern const struct cpus {
	struct os_cpu at[OS_MAX_CPUS]; /* in the order of use: see order_cpus */
	int count;
	bool can_pin;
	bool listed; /* by the user */
} *const cpus;

void cpus_read(void);
void cpus_restrict(const char *list); /* "0,2-3" */

/* Uses only the first so many, and confines the caller. Returns the number before. */
int cpus_use(int count);

/* Confine the calling thread. */
int pin_to_all(void); /* -1 with errno on failure */
void pin_to(int cpu); /* a negative one does nothing */

/*
 * The ns to read a cache line that the other has written, or 0 if that cannot be
 * measured. A host may move a guest's CPUs at any time.
 */
double cpu_distance(int writer, int reader);

#endif
