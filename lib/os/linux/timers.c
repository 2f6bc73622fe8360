#include <errno.h>
#include <sys/prctl.h>
#include <time.h>

#include "os/facilities.h"

int os_sleep_until(uint64_t ns)
{
	const struct timespec until = {.tv_sec = (time_t)(ns / 1000000000),
	                               .tv_nsec = (long)(ns % 1000000000)};

	errno = clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
	return errno ? -1 : 0;
}

void os_want_exact_timers(void)
{
	prctl(PR_SET_TIMERSLACK, 1UL, 0UL, 0UL, 0UL);
}
