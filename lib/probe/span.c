#include "probe/span.h"

#include <math.h>
#include <sys/resource.h>

#include "probe/current.h"

enum { USER_NS, SYSTEM_NS, FAULTS, MAJOR_FAULTS, SWITCHES_MADE, SWITCHES_FORCED };

struct moments *timed_moments;

static _Thread_local bool is_open;
static _Thread_local uint64_t left_out_ns;
static struct {
	double own[OWN_COUNTERS], machine[OS_ACTIVITIES];
	struct os_events hardware;
	uint64_t wall_ns;
} span;

bool was_timed(const struct moments *moments, uint64_t ns)
{
	size_t low = 0;

	for (size_t high = moments->count; low < high;) {
		const size_t middle = (low + high) / 2;

		if (moments->ns[middle] <= ns)
			low = middle + 1;
		else
			high = middle;
	}
	return low % 2;
}

/* The room is even, so a list that is full ends on a pause. */
static void add_moment(uint64_t ns)
{
	if (timed_moments && timed_moments->count < COUNT(timed_moments->ns))
		timed_moments->ns[timed_moments->count++] = ns;
}

void span_leave_out(uint64_t from_ns, uint64_t to_ns)
{
	if (!is_open)
		return;
	left_out_ns += to_ns - from_ns;
	add_moment(from_ns);
	add_moment(to_ns);
}

/* Of this process and the children that it reaps, but of no peer. */
static void add_own_use(double sign)
{
	for (int children = 0; children <= 1; children++) {
		struct rusage used;

		MUST(getrusage(children ? RUSAGE_CHILDREN : RUSAGE_SELF, &used));
		span.own[USER_NS] += sign * timeval_ns(used.ru_utime);
		span.own[SYSTEM_NS] += sign * timeval_ns(used.ru_stime);
		span.own[FAULTS] += sign * (double)used.ru_minflt;
		span.own[MAJOR_FAULTS] += sign * (double)used.ru_majflt;
		span.own[SWITCHES_MADE] += sign * (double)used.ru_nvcsw;
		span.own[SWITCHES_FORCED] += sign * (double)used.ru_nivcsw;
	}
}

static bool is_followed(void)
{
	return !probe_copy() && !has_flag(current.point->which, CONTROL);
}

/* They vary little, and in every round would be half of a results file. */
static bool wants_counters(void)
{
	return request->counters ||
	       (request->format == RECORD && !request->why && request->round <= 12);
}

void span_begin(void)
{
	is_open = is_followed();
	if (!is_open)
		return;
	memset(&span, 0, sizeof span);
	left_out_ns = 0;
	if (wants_counters()) {
		os_add_activity(span.machine, -1);
		add_own_use(-1);
	}
	if (timed_moments)
		timed_moments->count = 0;
	add_moment(span.wall_ns = now_ns());
}

void span_end(void)
{
	const uint64_t end = now_ns();

	if (!is_open)
		return;
	is_open = false;
	add_moment(end);
	span.wall_ns = end - span.wall_ns;
	if (!wants_counters())
		return;
	add_own_use(1);
	os_add_activity(span.machine, 1);
}

static void run_batch(void *sampler)
{
	sampler_batch(sampler);
}

/*
 * Hardware counters slow switches and forks, so they get a short batch of their own.
 * Opening and reading them takes thousands of instructions, which an empty batch shows.
 * The lesser of two counts, as a process's first is some 10,000 instructions too high.
 */
void span_complete(struct sampler *sampler, const struct tally *tally)
{
	const uint64_t n = request->counters ? tally->ops : tally->ops / 8;
	struct os_events all[2], empty[2];

	if (!is_followed() || !wants_counters())
		return;
	/* What was neither timed nor left out went to our readings. */
	span.own[USER_NS] -= fmax((double)(span.wall_ns - left_out_ns) - tally->ns, 0);
	span.own[SYSTEM_NS] += fmin(span.own[USER_NS], 0);
	if (!n)
		return;
	for (int try = 0; try < 2; try++) {
		sampler->n = n;
		if (!os_count_events(run_batch, sampler, &all[try]) ||
		    !os_count_events(NULL, NULL, &empty[try]))
			return;
	}
	span.hardware.user_only = all->user_only;
	for (int i = 0; i < OS_EVENTS; i++) {
		const double work = fmin(all[0].counts[i], all[1].counts[i]),
		             idle = fmin(empty[0].counts[i], empty[1].counts[i]);

		if (idle >= 0)
			span.hardware.counts[i] =
			    (work - idle) * (double)tally->ops / (double)n;
	}
}

static void add_counter(struct counter **next, const char *name, double count)
{
	if (count > 0)
		*(*next)++ = (struct counter){name, count};
}

void span_units(double units)
{
	static const char *const own_names[OWN_COUNTERS] = {
	    "user_ns",      "system_ns", "faults",
	    "major_faults", "switches",  "forced_switches"};
	static const char *const hardware_names[2][OS_EVENTS] = {
	    {"cycles", "instructions", "cache_misses"},
	    {"user_cycles", "user_instructions", "user_cache_misses"}};
	const double copies = (double)own_value(current.point, OWN_COPIES);
	const double threads = own_value(current.point, OWN_AS) ? copies : 1;
	struct span_use *use = &own_result()->use;
	struct counter *next = use->counters;

	if (probe_copy() || !(units > 0))
		return;
	*use = (struct span_use){.units = units * threads};
	/* Kernels part user from system time by the tick, so a span needs several. */
	for (int i = span.wall_ns < 50000000 ? FAULTS : USER_NS; i < OWN_COUNTERS; i++)
		add_counter(&next, own_names[i], span.own[i] / use->units);
	for (int i = 0; i < OS_EVENTS; i++)
		add_counter(&next, hardware_names[span.hardware.user_only][i],
		            span.hardware.counts[i] / units);
	for (size_t i = 0; i < OS_ACTIVITIES; i++)
		add_counter(&next, os_activities[i][0],
		            span.machine[i] / (units * copies));
}

void add_counter_figures(struct result *result)
{
	static const struct {
		const char *stat, *parts;
		double resolution; /* of the whole span's sum; 0 for the hardware's */
	} figures[] = {
	    {"switches", "switches forced_switches", 1},
	    {"faults", "faults major_faults", 1},
	    {"user_time", "user_ns", 4e6},
	    {"system_time", "system_ns", 4e6},
	    {"cpu_cycles", "*cycles", 0},
	    {"instructions", "*instructions", 0},
	    {"cache_misses", "*cache_misses", 0},
	};
	const double per = units_in(result->metrics);

	for (size_t i = 0; i < COUNT(figures) && result->use.units; i++) {
		const double resolution = figures[i].resolution;
		struct figure figure = {figures[i].stat,
		                        figures[i].stat,
		                        .unit = resolution > 1 ? LATENCY : NUMBER,
		                        DETAIL,
		                        LOWER,
		                        resolution * per / result->use.units,
		                        .note = per > 1 ? "for a MB" : NULL};

		for (const struct counter *part = result->use.counters; part->name;
		     part++) {
			if (!matches_any(part->name, figures[i].parts))
				continue;
			figure.value += part->count * per;
			if (!resolution && starts_with(part->name, "user_"))
				figure.note =
				    per > 1 ? "for a MB, in user mode" : "in user mode";
		}
		if (!resolution && !figure.value)
			figure.missing = "no such hardware counter is open to us";
		add_figure(result, figure);
	}
}
