#include "work/cycles.h"

#include "probe/yardsticks.h"

double cycle_ns(void)
{
	return best_ns(yardstick_adds, 4096, 60) / YARDSTICK_ADDS;
}

void report_cycles(double ns)
{
	probe_report((struct figure){"cycles", "cycles", .value = ns / cycle_ns(),
	                             .unit = CYCLES, .role = BESIDE});
}
