/* The cost of giving up the CPU. */
#include <sched.h>

#include "probe.h"

REPEAT(yield, MUST(sched_yield()))

static void start_rival(void)
{
	probe_rival(yield);
}

/* A scheduler need not switch at every yield. Each of ours has one back. */
static void count_switches(struct tally *tally)
{
	if (tally->switches < tally->ops / 10 + 1)
		skip("fewer than one yield in ten led to a switch");
	tally->ops = 2 * tally->switches;
}

static const struct probe_case cases[] = {
    {"alone", "sched_yield", "With nobody to yield to.", .run = yield, .detail = ""},
    {"switch", "switch by yield",
     "Two processes yield to each other; per switch that the kernel counted.",
     start_rival, yield, count_switches, .headline = "cpus=same",
     .flags = CROWDED | NEVER_IDLE},
};

PROBE("lat_yield", "The cost of sched_yield.", "31 Context switches and wake-ups",
      LATENCY, CASES(cases))
