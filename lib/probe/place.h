/* Choosing CPUs. Pure functions of a topology, so that any machine can be tested. */
#ifndef PROBE_PLACE_H
#define PROBE_PLACE_H

#include "probe/probe.h"

/* The values of cpus=. */
enum relation { SAME_CPU, SMT_SIBLING, OTHER_CORE, FAR_CORE, ANY_CPU };

enum relation relation_between(const struct os_cpu *a, const struct os_cpu *b);

/* Keeps the CPUs in a list such as "0,2-3". Returns how many; 0 with the reason. */
int keep_listed_cpus(struct os_cpu *cpus, int count, const char *list, char *why,
                     size_t size);

/* Puts the CPUs in the order of use: a thread of every core before any sibling, and
 * fast cores before slow ones. */
void order_cpus(struct os_cpu *cpus, int count);

/*
 * Keeps at most limit CPUs, chosen so that each relation on the machine is among
 * them, and then as many caches as fit. Returns how many, by rising id.
 */
int sample_cpus(struct os_cpu *cpus, int count, int limit);

struct cpu_pair {
	int first, second; /* CPU ids */
};

/*
 * Picks a copy's two CPUs from ordered ones. Copies at SAME_CPU wrap around;
 * otherwise each has two CPUs to itself, and false means that there are too few.
 */
bool find_cpu_pair(const struct os_cpu *cpus, int count, enum relation relation, int copy,
                   struct cpu_pair *pair);

#endif
