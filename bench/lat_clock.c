/* The cost of reading a clock. */
#include <time.h>

#include "probe.h"

static void read_clock(uint64_t n)
{
	const clockid_t clock = (clockid_t)probe_variant();
	struct timespec now = {0};

	while (n--)
		MUST(clock_gettime(clock, &now));
	PROVE(now.tv_sec || now.tv_nsec, "the clock gave no time");
}

static const struct probe_case cases[] = {
    {"monotonic", "read the monotonic clock",
     "clock_gettime, which seldom needs the kernel.", .run = read_clock,
     .variant = CLOCK_MONOTONIC},
    {"realtime", "read the time of day", "The same.", .run = read_clock,
     .variant = CLOCK_REALTIME, .detail = ""},
    {"cputime", "read a thread's CPU time", "A real system call.", .run = read_clock,
     .variant = CLOCK_THREAD_CPUTIME_ID, .detail = ""},
};

PROBE("lat_clock", "The cost of reading the time.", EVENTS, LATENCY, THREAD_SAFE,
      CASES(cases))
