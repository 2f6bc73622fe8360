#include "work/further.h"

#include "probe/yardsticks.h"

void report_detail(const char *stat, const char *label, double value,
                   enum probe_unit unit)
{
	probe_report((struct figure){stat, label, value, unit, .role = DETAIL});
}

/* What reads as one step of the clock may be nearly none, or nearly two. */
static void report_bounded(struct figure figure)
{
	figure.resolution = (double)max_u64(2 * clock_step_ns(), 1);
	probe_report(figure);
}

void report_time(const char *stat, double ns)
{
	report_bounded((struct figure){stat, stat, ns, .role = DETAIL});
}

void report_percentiles(const struct histogram *times, unsigned which, const char *note)
{
	static const double shares[] = {0.5, 0.95, 0.99, 0.999};
	struct figure figures[] = {{.note = note},
	                           {"p95", "p95", .role = DETAIL},
	                           {"p99", "p99", .role = BESIDE},
	                           {"p999", "p99.9", .role = BESIDE}};

	for (size_t i = 0; i < COUNT(shares); i++) {
		figures[i].value = histogram_quantile(times, shares[i]);
		if (which & IF_TEN_BEYOND &&
		    (double)times->count * (1 - shares[i]) < 9.99)
			figures[i].missing = "needs ten samples beyond it";
		if (which >> i & 1)
			report_bounded(figures[i]);
	}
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
