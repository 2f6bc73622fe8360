#include "work/further.h"

#include "probe/yardsticks.h"

void report_detail(const char *stat, const char *label, double value,
                   enum probe_unit unit)
{
	probe_report((struct figure){stat, label, value, unit, .role = DETAIL});
}

/* A time that reads as one step of the clock may be nearly none, or nearly two. */
static double resolution(void)
{
	return (double)max_u64(2 * clock_step_ns(), 1);
}

void report_percentiles(const struct histogram *times, unsigned which, const char *note)
{
	static const struct {
		enum percentiles flag;
		double share;
		struct figure figure;
	} known[] = {
	    {P50, 0.5, {.role = AS_CASE}},
	    {P95, 0.95, {"p95", "p95", .role = DETAIL}},
	    {P99, 0.99, {"p99", "p99", .role = BESIDE}},
	    {P999, 0.999, {"p999", "p99.9", .role = BESIDE}},
	};

	for (size_t i = 0; i < COUNT(known); i++) {
		struct figure figure = known[i].figure;

		if (!(which & known[i].flag))
			continue;
		figure.value = histogram_quantile(times, known[i].share);
		figure.resolution = resolution();
		figure.note = figure.stat ? NULL : note;
		if (which & IF_TEN_BEYOND &&
		    (double)times->count * (1 - known[i].share) < 9.99)
			figure.missing = "needs ten samples beyond it";
		probe_report(figure);
	}
}

void report_detail_time(const char *stat, double ns)
{
	probe_report(
	    (struct figure){stat, stat, ns, LATENCY, DETAIL, .resolution = resolution()});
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
