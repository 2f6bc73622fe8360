#include "work/further.h"

#include "probe/yardsticks.h"

void report_detail(const char *stat, const char *label, double value,
                   enum probe_unit unit)
{
	probe_report((struct figure){stat, label, value, unit, .role = DETAIL});
}

void report_time(struct figure figure, double ns)
{
	figure.value = ns;
	/* What reads as one step of the clock may be nearly none, or nearly two. */
	figure.resolution = (double)max_u64(2 * clock_step_ns(), 1);
	probe_report(figure);
}

double cycle_ns(void)
{
	return best_ns(yardstick_adds, 4096, 60) / YARDSTICK_ADDS;
}

void report_cycles(double ns)
{
	probe_report((struct figure){"cycles", "cycles", .value = ns / cycle_ns(),
	                             .unit = CYCLES, .role = BESIDE});
}
