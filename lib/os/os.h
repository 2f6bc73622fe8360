/*
 * All that differs between systems. What needs a system's own calls is in
 * lib/os/posix/FILE.c, and a back end replaces it with its own FILE.c. What only reads
 * /proc, /sys or sysctl needs no back end, since it finds nothing on other systems.
 * Calls that can fail return -1 and set errno: ENOSYS where there is no such facility.
 */
#ifndef OS_OS_H
#define OS_OS_H

#include <sys/types.h>

#include "base/base.h"

/* cpu.c */

enum { OS_MAX_CPUS = 4096, OS_MAX_CACHES = 4, OS_FULL_CAPACITY = 1024 };

/* CPUs with equal numbers share that thing. */
struct os_cpu {
	int id;
	int core;
	int cache; /* the last level */
	int node;
	int capacity;      /* full for the fastest kind of core; 0 if not known */
	bool hidden_cache; /* it shares a cache that the system does not report */
};

/* The CPUs that this process may use, by rising id: at least one. */
int os_cpus(struct os_cpu cpus[OS_MAX_CPUS]);

/* Confines the calling thread, and whatever it starts later, to these CPUs. */
int os_pin(const int *ids, int count);

/* One CPU's data caches as the system reports them; returns how many, maybe 0. */
struct os_cache {
	uint64_t size;
	uint64_t line;
};
int os_caches(int cpu, struct os_cache caches[OS_MAX_CACHES]);

/* memory.c */

/* The least of free memory, the cgroup's room and the rlimits; never 0. */
uint64_t os_memory_available(void);

/* resident.c */

/* This process's resident memory that no file backs; 0 if the system does not say. */
uint64_t os_resident_bytes(void);

/* paging.c */

/* The size of a huge page that an ordinary mapping can get; 0 if there is none. */
uint64_t os_huge_page_size(void);

/* Asks for huge pages in this range, or for none. Best effort. */
void os_want_huge_pages(void *start, size_t size, bool wanted);

/* For a kernel that takes no such advice: keeps new, writable memory in normal pages. */
int os_prevent_huge_pages(void *start, size_t size);

/* How much of this mapping is in huge pages, whether they were asked for or not. */
uint64_t os_huge_bytes(const void *address, size_t size);

/* How much of a private mapping that was touched counts as not written; 0 if unknown. */
uint64_t os_clean_bytes(const void *address, size_t size);

/* pagecache.c */

/* Drops a file's clean pages from the cache. It may succeed and drop nothing. */
int os_evict(int fd);

/* Turns read-ahead off. Best effort. */
void os_expect_random(int fd);

/* How many of the pages at the start of a file are in the cache. */
int64_t os_cached_pages(int fd, size_t size);

/* fsync or fdatasync, through the drive's cache where that takes more. */
int os_sync(int fd, bool data_only);

/* Makes reads and writes bypass the cache. */
int os_set_direct(int fd);

/* The blocks that this process has read from disks, and the most bytes in one of them. */
uint64_t os_input_blocks(void);
uint64_t os_input_block(const char *path);

/* What this process has had from read calls so far; 0 where that is not counted. */
uint64_t os_bytes_read(void);

/* load.c */

/* All CPUs' time since boot, in ticks of tick_ns. */
struct os_cpu_times {
	uint64_t user, system, interrupt, idle, stolen;
	double tick_ns;
};
int os_cpu_times(struct os_cpu_times *times);

/* The load average of the last minute; -1 if unknown. */
double os_load_average(void);

/* How many other tasks want a CPU just now; -1 if unknown. Takes some 20 ms. */
int os_running_tasks(void);

/* process.c */

/* Asks for SIGKILL when the parent dies. Best effort. */
void os_die_with_parent(void);

/* Makes this process the reaper of its orphaned descendants. Best effort. */
void os_adopt_orphans(void);

/* Shows each process, or none if this system cannot list them. */
void os_each_process(void (*visit)(pid_t pid, pid_t parent));

/* common.c */

/* getpid, by a real entry into the kernel. */
pid_t os_getpid(void);

/* filesystem.c */

#define OS_OVERLAY_IN_MEMORY "overlay-in-memory"

/* "ext4", "tmpfs", ...; "unknown" where the system does not say. */
struct short_text os_filesystem_type(const char *path);

bool os_filesystem_in_memory(const char *path);

#endif
