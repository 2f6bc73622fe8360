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

	if (which & P50)
		probe_span_units((double)times->count);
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

static struct usage start;
static enum stretch stretch;

static struct usage usage_now(void)
{
	struct rusage own, children;

	MUST(getrusage(RUSAGE_SELF, &own));
	MUST(getrusage(RUSAGE_CHILDREN, &children));
	return (struct usage){(double)now_ns(),
	                      timeval_ns(own.ru_utime) + timeval_ns(children.ru_utime),
	                      timeval_ns(own.ru_stime) + timeval_ns(children.ru_stime)};
}

void usage_start(enum stretch kind)
{
	stretch = kind;
	if (kind == TIMED_WORK)
		probe_span_begin();
	start = usage_now();
}

void usage_leave_out(const struct rusage *child)
{
	start.user_ns += timeval_ns(child->ru_utime);
	start.system_ns += timeval_ns(child->ru_stime);
}

struct usage usage_stop(void)
{
	const struct usage now = usage_now();

	if (stretch == TIMED_WORK) {
		probe_span_end();
		need_clock_for(now.wall_ns - start.wall_ns);
	}
	return (struct usage){now.wall_ns - start.wall_ns, now.user_ns - start.user_ns,
	                      now.system_ns - start.system_ns};
}

void report_cpu_share(struct usage used)
{
	probe_report((struct figure){"cpu", "CPU",
	                             100 * (used.user_ns + used.system_ns) / used.wall_ns,
	                             PERCENT, BESIDE, .resolution = 0.1});
}

void report_rate(struct usage used, uint64_t units, enum probe_unit unit)
{
	probe_report_work(units, used.wall_ns, unit);
	report_cpu_share(used);
}
