/* Getting our own file out of the cache without root, and proving it. */
#ifndef WORK_COLD_H
#define WORK_COLD_H

#include "work/usage.h"

/* Skips if the scratch directory is in memory. */
void need_real_disk(void);

/* Writes the file back and evicts it. Skips if mincore still finds it cached. */
void make_cold(int fd, uint64_t size);

/*
 * Skips unless the kernel has counted about so many bytes read from a device since then:
 * mincore cannot see every cache.
 */
void need_disk_reads(uint64_t bytes);

/* Not every system adds the blocks that a child has read to its parent's. */
void add_disk_reads(uint64_t blocks);

/* Direct I/O on this file, or a skip. */
void need_direct(int fd);

#endif
