/* A round trip through two eventfds. */
#include "probe.h"

static int there, back;

static void set_up(void)
{
	there = MUST_OR_SKIP(os_eventfd(), "eventfd");
	back = MUST(os_eventfd());
	if (!probe_fork())
		for (uint64_t count = 0;; xwrite(back, &count, sizeof count))
			xread(there, &count, sizeof count);
}

static void run(uint64_t n)
{
	for (uint64_t answer = 0; n; n--) {
		xwrite(there, &n, sizeof n);
		xread(back, &answer, sizeof answer);
		PROVE(answer == n, "the answer is not the count that was sent");
	}
}

static const struct probe_case cases[] = {
    {"rtt", "eventfd", "Two processes pass a count there and back.", set_up, run,
     .headline = "cpus=same", .detail = "cpus=core"},
};

PROBE("lat_eventfd", "Round trips through eventfds.", LOCAL_LATENCY, LATENCY, PAIR,
      CASES(cases))
