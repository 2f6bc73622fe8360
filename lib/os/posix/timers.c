#include <time.h>

#include "os/facilities.h"

/* macOS has no clock_nanosleep. */
int os_sleep_until(uint64_t ns)
{
	struct timespec now;

	if (clock_gettime(CLOCK_MONOTONIC, &now))
		return -1;

	const int64_t left = (int64_t)ns - (int64_t)now.tv_sec * 1000000000 - now.tv_nsec;

	return left <= 0
	           ? 0
	           : nanosleep(&(struct timespec){left / 1000000000, left % 1000000000},
	                       NULL);
}

void os_want_exact_timers(void)
{
}
