/* The clock, and what is too short for it. */
#include "os/clock.h"
#include "probe/probe.h"

uint64_t now_ns(void)
{
	struct timespec now;

	if (clock_gettime(OS_CLOCK, &now))
		fail_errno("clock_gettime");
	return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* Measured, since clock_getres may say 1 ns whatever the hardware does. */
uint64_t clock_step_ns(void)
{
	enum { LEAST_READS = 64, LEAST_STEPS = 3, MOST_READS = 1 << 24 };
	static _Thread_local uint64_t step = UINT64_MAX;
	uint64_t reads = 0, steps = 0;

	if (step != UINT64_MAX)
		return step;
	for (uint64_t before = now_ns(), now;
	     reads < (steps < LEAST_STEPS ? MOST_READS : LEAST_READS);
	     reads++, before = now)
		if ((now = now_ns()) != before) {
			step = min_u64(step, now - before);
			steps++;
		}
	/* A simulated clock may move only with the work. */
	return step = steps && steps < reads ? step : 0;
}

void need_clock_for(double ns)
{
	if (ns < FEWEST_CLOCK_STEPS * (double)clock_step_ns())
		skip("the clock is too coarse: its least step was %s us",
		     three_digits((double)clock_step_ns() / 1e3).s);
}
