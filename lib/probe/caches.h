/* The caches that the system reports, and the sizes that follow from them. */
#ifndef PROBE_CACHES_H
#define PROBE_CACHES_H

#include "os/os.h"

struct caches {
	struct os_cache level[OS_MAX_CACHES];
	int count;        /* 0 if the system does not say */
	uint64_t sharers; /* our CPUs on one last-level cache */
	bool incomplete;  /* that cache is not among the levels */
};

/* "L1", "L2", "L3", "MEM" or "MEM_EACH" as a power of two; else 0. */
uint64_t size_by_name(const struct caches *caches, const char *name);

/* "L1", ... or "RAM" for a working set in each of some copies; NULL if it is in doubt. */
const char *tier_name(const struct caches *caches, uint64_t bytes, uint64_t copies);

/* Whether so many bytes are sure to be mostly outside every cache. */
bool beyond_caches(const struct caches *caches, uint64_t bytes);

#endif
