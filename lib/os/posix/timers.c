#include <errno.h>
#include <time.h>

#include "os/facilities.h"

#ifdef __linux__
#include <sys/prctl.h>
#endif

#ifdef TIMER_ABSTIME
int os_sleep_until(uint64_t ns)
{
	const struct timespec until = {.tv_sec = (time_t)(ns / 1000000000),
	                               .tv_nsec = (long)(ns % 1000000000)};

	errno = clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
	return errno ? -1 : 0;
}
#else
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
#endif

void os_want_exact_timers(void)
{
#ifdef PR_SET_TIMERSLACK
	prctl(PR_SET_TIMERSLACK, 1UL, 0UL, 0UL, 0UL);
#endif
}
