/* The CPUs that a probe may use. The choices take any topology, so that tests can. */
#ifndef PROBE_CPUS_H
#define PROBE_CPUS_H

#include "probe/probe.h"

/* A single process is on the first. */
extern const struct cpus {
	struct os_cpu at[OS_MAX_CPUS]; /* in the order of use: see order_cpus */
	int count;
	bool can_pin;
	bool listed; /* by the user */
} *const cpus;

void cpus_read(void);
void cpus_restrict(const char *list); /* "0,2-3" */

/* Uses only the first so many, and confines the caller. */
void cpus_use(int count);

/* Confine the calling thread. */
int pin_to_all(void); /* -1 with errno on failure */
void pin_to(int cpu); /* a negative one does nothing */

/* The values of cpus=. */
enum relation { SAME_CPU, SMT_SIBLING, OTHER_CORE, FAR_CORE, ANY_CPU };

enum relation relation_between(const struct os_cpu *a, const struct os_cpu *b);

/* Puts the CPUs in the order of use: a thread of every core before any sibling, and
 * fast cores before slow ones. */
void order_cpus(struct os_cpu *all, int count);

struct cpu_pair {
	int first, second; /* CPU ids */
};

/*
 * Picks a copy's two CPUs from ordered ones. Copies at SAME_CPU wrap around;
 * otherwise each has two CPUs to itself, and false means that there are too few.
 */
bool find_cpu_pair(const struct os_cpu *all, int count, enum relation relation, int copy,
                   struct cpu_pair *pair);

/*
 * Keeps at most limit CPUs, chosen so that each relation on the machine is among
 * them, and then as many caches as fit. Returns how many, by rising id.
 */
int sample_cpus(struct os_cpu *all, int count, int limit);

/* caches.c: those that the system reports, and the sizes that follow from them. */

struct caches {
	struct os_cache level[OS_MAX_CACHES];
	int count;        /* 0 if the system does not say */
	uint64_t sharers; /* our CPUs on one last-level cache */
	bool incomplete;  /* that cache is not among the levels */
};

const struct caches *machine_caches(void); /* of the first CPU */

/* "L1", "L2", "L3", "MEM" or "MEM_EACH" as a power of two; else 0. */
uint64_t size_by_name(const struct caches *caches, const char *name);

/* "L1", ... or "RAM" for a working set in each of some copies; NULL if it is in doubt. */
const char *tier_name(const struct caches *caches, uint64_t bytes, uint64_t copies);

/* Whether so many bytes are sure to be mostly outside every cache. */
bool beyond_caches(const struct caches *caches, uint64_t bytes);

#endif
