#include "work/usage.h"

static struct usage left_out;

void usage_leave_out(const struct rusage *child)
{
	left_out.user_ns += timeval_ns(child->ru_utime);
	left_out.system_ns += timeval_ns(child->ru_stime);
}

struct usage usage_now(void)
{
	struct usage total = {.user_ns = -left_out.user_ns,
	                      .system_ns = -left_out.system_ns};

	for (int children = 0; children <= 1; children++) {
		struct rusage used;

		MUST(getrusage(children ? RUSAGE_CHILDREN : RUSAGE_SELF, &used));
		total.user_ns += timeval_ns(used.ru_utime);
		total.system_ns += timeval_ns(used.ru_stime);
	}
	total.wall_ns = (double)now_ns();
	return total;
}

struct usage usage_since(struct usage before)
{
	const struct usage now = usage_now();

	return (struct usage){now.wall_ns - before.wall_ns, now.user_ns - before.user_ns,
	                      now.system_ns - before.system_ns};
}

struct usage usage_begin(void)
{
	probe_span_begin();
	return usage_now();
}

struct usage usage_end(struct usage before)
{
	const struct usage used = usage_since(before);

	probe_span_end();
	need_clock_for(used.wall_ns);
	return used;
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
