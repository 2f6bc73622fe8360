/* What the back ends share. */
#ifndef OS_COMMON_H
#define OS_COMMON_H

#include <errno.h>

#include "os/facilities.h"

/* common.c */

/* The online CPUs, numbered from 0, each a core of its own under one cache. */
int common_cpus(struct os_cpu cpus[OS_MAX_CPUS]);

uint64_t common_free_memory(void);

/* Cuts bytes down to what the rlimits and the address space leave; never 0. */
uint64_t common_within_rlimits(uint64_t bytes, uint64_t mapped, uint64_t mapped_data);

static inline uint64_t room_under(uint64_t limit, uint64_t used)
{
	return limit > used ? limit - used : 0;
}

/* pagecache.c: how many pages of a mapping have one of these bits from mincore. */
int64_t common_count_pages(const void *start, size_t size, int state);

/* apple_caches.c: as os_caches. */
int apple_caches(struct os_cache caches[OS_MAX_CACHES]);

/* topology_spec.c: sets the core and cache of the CPUs in the text, which it cuts up. */
void apply_topology_spec(char *text, struct os_cpu *cpus, int count);

/* cpuid.c: what the CPU that this runs on says of itself, if it is an x86. */
int cpuid_caches(struct os_cache caches[OS_MAX_CACHES]);
const char *cpuid_model(void);      /* empty if it cannot tell */
const char *cpuid_hypervisor(void); /* "none" if there is none; empty if it cannot tell */

/* A back end's answer to a facility that its system lacks. It takes the caller's
 * arguments, so that none is unused. */
static inline int absent(int unused, ...)
{
	(void)unused;
	errno = ENOSYS;
	return -1;
}

#endif
