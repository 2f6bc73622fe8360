/* Getting our own file out of the cache without root, and proving it. */
#ifndef WORK_COLD_H
#define WORK_COLD_H

#include "probe.h"

/* Skips the point if the scratch directory is in memory. */
void need_real_disk(void);

/* Writes the file back and evicts it. Skips if mincore still finds it cached. */
void make_cold(int fd, uint64_t size);

/* What the kernel has counted for this process. */
struct usage {
	uint64_t faults, major_faults, blocks_read;
	double user_ns, system_ns;
};
struct usage usage_now(void);
struct usage usage_since(struct usage before);

/* Skips unless the kernel counted reads from the device: mincore cannot see every cache.
 */
void need_disk_reads(struct usage used);

#endif
