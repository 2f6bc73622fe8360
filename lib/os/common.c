#define _GNU_SOURCE
#include "os/common.h"

#include <sys/resource.h>
#include <unistd.h>

/* These systems' C libraries may remember getpid's answer. */
#ifdef __linux__
#include <sys/syscall.h>
#define REAL_GETPID() syscall(SYS_getpid)
#elif defined(__APPLE__)
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#define REAL_GETPID() syscall(20) /* not every SDK has sys/syscall.h */
#else
#define REAL_GETPID() getpid()
#endif

#ifndef RUSAGE_THREAD
#define RUSAGE_THREAD RUSAGE_SELF
#endif

int common_cpus(struct os_cpu cpus[OS_MAX_CPUS])
{
	const long online = sysconf(_SC_NPROCESSORS_ONLN);
	const int count = online < 1 ? 1 : (int)min_u64((uint64_t)online, OS_MAX_CPUS);

	for (int id = 0; id < count; id++)
		cpus[id] = (struct os_cpu){.id = id, .core = id};
	return count;
}

uint64_t common_free_memory(void)
{
	const uint64_t cautious_guess = 64 * MIB;
#ifdef _SC_AVPHYS_PAGES
	const long pages = sysconf(_SC_AVPHYS_PAGES);
#else
	const long pages =
	    sysconf(_SC_PHYS_PAGES) / 4; /* no call says how much is free */
#endif

	if (pages <= 0)
		return cautious_guess;
	return (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

static uint64_t rlimit_room(int resource, uint64_t used)
{
	struct rlimit limit;

	if (getrlimit(resource, &limit) < 0 || limit.rlim_cur == RLIM_INFINITY)
		return UINT64_MAX;
	return room_under((uint64_t)limit.rlim_cur, used);
}

uint64_t common_within_rlimits(uint64_t bytes, uint64_t mapped, uint64_t mapped_data)
{
	/* A 32-bit process can count on half of its address space. */
	bytes = min_u64(bytes, room_under(SIZE_MAX / 2, mapped));
#ifdef RLIMIT_AS
	bytes = min_u64(bytes, rlimit_room(RLIMIT_AS, mapped));
#endif
	bytes = min_u64(bytes, rlimit_room(RLIMIT_DATA, mapped_data));
	return max_u64(bytes, 1);
}

pid_t os_getpid(void)
{
	return (pid_t)REAL_GETPID();
}

uint64_t os_thread_faults(void)
{
	struct rusage used;

	return getrusage(RUSAGE_THREAD, &used)
	           ? 0
	           : (uint64_t)(used.ru_minflt + used.ru_majflt);
}
