/* perf_event_open, as its manual page describes it. Not every libc has the header. */
#ifndef OS_LINUX_PERF_H
#define OS_LINUX_PERF_H

#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PERF_HARDWARE = 0, PERF_SOFTWARE = 1 };

/* A kernel accepts a longer one than its own, if what it does not know is zero. */
struct perf_attributes {
	uint32_t type, size;
	uint64_t config, period, sample_type, read_format;
	uint64_t disabled : 1, inherit : 1, pinned : 1, exclusive : 1, exclude_user : 1,
	    exclude_kernel : 1, exclude_hypervisor : 1, exclude_idle : 1, mmap : 1,
	    other_flags : 11, exclude_guest : 1, more_flags : 4, use_clock : 1,
	    last_flags : 38;
	uint32_t unused[11];
	int32_t clock;
};

/* What reading an event gives. It was enabled for longer than it ran if others took
 * turns with it, or if the task was on a CPU that it does not cover. */
struct perf_count {
	uint64_t count, enabled_ns, running_ns;
};

/* For this thread and all that it starts from now on; on one CPU, or -1 for any. */
static inline int perf_open(struct perf_attributes attributes, int cpu)
{
	enum { BOTH_TIMES = 3, CLOSE_ON_EXEC = 8 };

	attributes.size = sizeof attributes;
	attributes.read_format = BOTH_TIMES;
	attributes.inherit = attributes.exclude_hypervisor = 1;
	attributes.exclude_guest = 1; /* Apple's PMU refuses an event without it */
	return (int)syscall(SYS_perf_event_open, &attributes, 0, cpu, -1, CLOSE_ON_EXEC);
}

/* All zeros if it cannot be read. */
static inline struct perf_count perf_read(int fd)
{
	struct perf_count count;

	return read(fd, &count, sizeof count) == sizeof count ? count
	                                                      : (struct perf_count){0};
}

#endif
