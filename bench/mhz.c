/* The core's real clock speed. */
#include "work/cycles.h"

static uint64_t period;

static void measure(void)
{
	double best = cycle_ns();

	/* The first may come before the core has left its idle speed. */
	for (int i = 0; i < 5; i++) {
		const double ns = cycle_ns();

		best = ns < best ? ns : best;
	}
	if (period)
		probe_report((struct figure){.value = best, .better = NEITHER});
	else
		probe_report((struct figure){.value = 1000 / best, .unit = MEGAHERTZ});
}

static const struct probe_param params[] = {
    {"period", "give the time of a cycle instead", PARAM_SWITCH, &period, .flag = 'c'},
};

static const struct probe_case cases[] = {
    {"clock", "core clock", "Dependent adds a second, at best, on one busy core.",
     .measure = measure, .cost_ms = 20},
};

PROBE("mhz", "The clock at which a core really runs.", HARDWARE, MEGAHERTZ, CASES(cases),
      PARAMS(params))
