#define _GNU_SOURCE
#include <sys/resource.h>

#include "os/facilities.h"

int os_rusage_thread(void)
{
#ifdef RUSAGE_THREAD
	return RUSAGE_THREAD;
#else
	return RUSAGE_SELF;
#endif
}

uint64_t os_thread_faults(void)
{
	struct rusage used;

	return getrusage(os_rusage_thread(), &used)
	           ? 0
	           : (uint64_t)(used.ru_minflt + used.ru_majflt);
}
