#include <errno.h>

#include "os/clock.h"
#include "os/facilities.h"
#include "os/sysctl.h"

#ifdef __linux__
#include <sys/prctl.h>
#endif

#ifdef TIMER_ABSTIME
int os_sleep_until(uint64_t ns)
{
	const struct timespec until = {.tv_sec = (time_t)(ns / 1000000000),
	                               .tv_nsec = (long)(ns % 1000000000)};

	errno = clock_nanosleep(OS_CLOCK, TIMER_ABSTIME, &until, NULL);
	return errno ? -1 : 0;
}
#else
/* macOS has no clock_nanosleep. */
int os_sleep_until(uint64_t ns)
{
	struct timespec now;

	if (clock_gettime(OS_CLOCK, &now))
		return -1;

	const int64_t left = (int64_t)ns - (int64_t)now.tv_sec * 1000000000 - now.tv_nsec;

	return left <= 0
	           ? 0
	           : nanosleep(&(struct timespec){left / 1000000000, left % 1000000000},
	                       NULL);
}
#endif

bool os_want_exact_timers(void)
{
#ifdef PR_SET_TIMERSLACK
	return !prctl(PR_SET_TIMERSLACK, 1UL, 0UL, 0UL, 0UL);
#else
	/* FreeBSD's slack is a share of each sleep, which only root can change. */
	uint64_t percent;

	return sysctl_count("kern.timecounter.alloweddeviation", &percent) && !percent;
#endif
}
