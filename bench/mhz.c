/* The core's real clock speed. */
#include "work/further.h"

static uint64_t period, debug;

static void measure(void)
{
	double tries[6], best = INFINITY;

	/* The first may come before the core has left its idle speed. */
	for (size_t i = 0; i < COUNT(tries); i++) {
		tries[i] = cycle_ns();
		best = fmin(best, tries[i]);
	}
	for (size_t i = 0; debug && i < COUNT(tries); i++)
		fprintf(stderr, "try %zu: %.4f nanosec clock\n", i + 1, tries[i]);
	if (period)
		probe_report((struct figure){.value = best, .better = NEITHER});
	else
		probe_report((struct figure){.value = 1000 / best, .unit = MEGAHERTZ});
}

static const struct probe_param params[] = {
    {"period", "give the time of a cycle instead", PARAM_SWITCH, &period, .flag = 'c'},
    {"debug", "also print each try, on standard error", PARAM_SWITCH, &debug, .flag = 'd',
     .unnamed = true},
};

static const struct probe_case cases[] = {
    {"clock", "core clock", "Dependent adds a second, at best, on one busy core.",
     .measure = measure, .cost_ms = 20},
};

PROBE("mhz", "The clock at which a core really runs.", HARDWARE, MEGAHERTZ, CASES(cases),
      PARAMS(params))
