#include "work/usage.h"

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

void report_transfer(struct usage used, uint64_t bytes)
{
	probe_span_units((double)bytes);
	probe_report((struct figure){.value = (double)bytes * 1e3 / used.wall_ns,
	                             .unit = BANDWIDTH});
	report_cpu_share(used);
}
