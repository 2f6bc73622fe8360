#include "probe/span.h"

#include <math.h>
#include <sys/resource.h>

#include "probe/counted.h"
#include "probe/current.h"

enum { USER_NS, SYSTEM_NS, FAULTS, MAJOR_FAULTS, SWITCHES_MADE, SWITCHES_FORCED };

struct moments *timed_moments;

static _Thread_local bool open_span;
static struct os_activity activity[OS_ACTIVITIES];
static size_t activity_count;
static double own[OWN_COUNTERS], hardware[OS_EVENTS], paused;
static uint64_t wall_ns;
static bool user_only;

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

void span_pause(uint64_t ns)
{
	if (open_span && timed_moments && timed_moments->count % 2)
		timed_moments->ns[timed_moments->count++] = ns;
}

void span_resume(uint64_t ns, uint64_t paused_ns)
{
	if (!open_span)
		return;
	paused += (double)paused_ns;
	if (timed_moments && timed_moments->count + 2 <= COUNT(timed_moments->ns))
		timed_moments->ns[timed_moments->count++] = ns;
}

static void add_own_use(double sign)
{
	for (int children = 0; children <= 1; children++) {
		struct rusage used;

		MUST(getrusage(children ? RUSAGE_CHILDREN : RUSAGE_SELF, &used));
		own[USER_NS] += sign * timeval_ns(used.ru_utime);
		own[SYSTEM_NS] += sign * timeval_ns(used.ru_stime);
		own[FAULTS] += sign * (double)used.ru_minflt;
		own[MAJOR_FAULTS] += sign * (double)used.ru_majflt;
		own[SWITCHES_MADE] += sign * (double)used.ru_nvcsw;
		own[SWITCHES_FORCED] += sign * (double)used.ru_nivcsw;
	}
}

static bool wants_counters(void)
{
	/* They vary little, and would be half of a results file. */
	return request->format == RECORD && !request->why && request->round <= 12;
}

void probe_span_begin(void)
{
	if (request->counted) {
		count_begin();
		return;
	}
	open_span = !probe_copy() && !has_flag(current.point->which, CONTROL);
	if (!open_span)
		return;
	memset(own, 0, sizeof own);
	memset(hardware, 0, sizeof hardware);
	paused = 0;
	if (wants_counters()) {
		activity_count = os_activity(activity);
		add_own_use(-1);
	}
	if (timed_moments)
		timed_moments->count = 0;
	wall_ns = now_ns();
	span_resume(wall_ns, 0);
}

void probe_span_end(void)
{
	if (request->counted) {
		count_end();
		return;
	}
	struct os_activity after[OS_ACTIVITIES];
	const uint64_t end = now_ns();

	if (!open_span)
		return;
	span_pause(end);
	open_span = false;
	wall_ns = end - wall_ns;
	if (!wants_counters())
		return;
	add_own_use(1);
	for (size_t i = 0, count = os_activity(after); i < count; i++)
		activity[i].count =
		    after[i].count - min_u64(activity[i].count, after[i].count);
}

struct tally time_span(struct sampler *sampler)
{
	probe_span_begin();

	const struct tally tally = sampler_sample(sampler);

	probe_span_end();
	return tally;
}

static bool count_batch(struct sampler *sampler, uint64_t n, double events[OS_EVENTS])
{
	struct os_counters counters;

	if (!os_counters_open(&counters))
		return false;
	if (n) {
		sampler->n = n;
		sampler_batch(sampler);
	}
	os_counters_close(&counters, events);
	user_only = counters.user_only;
	return true;
}

/*
 * They slow switches and forks, so they get a short batch of their own. Opening and
 * reading them takes thousands of instructions, which an empty batch shows.
 */
static void count_in_hardware(struct sampler *sampler, const struct tally *tally)
{
	const uint64_t n = tally->ops / 8;
	double all[OS_EVENTS], empty[OS_EVENTS];

	if (!n || !count_batch(sampler, n, all) || !count_batch(sampler, 0, empty))
		return;
	for (int i = 0; i < OS_EVENTS; i++)
		if (empty[i] >= 0)
			hardware[i] =
			    (all[i] - empty[i]) * (double)tally->ops / (double)n;
}

void span_complete(struct sampler *sampler, const struct tally *tally)
{
	if (probe_copy() || has_flag(current.point->which, CONTROL) || !wants_counters())
		return;
	/* What was neither timed nor paused went to our readings. */
	own[USER_NS] -= fmax((double)wall_ns - paused - tally->ns, 0);
	own[SYSTEM_NS] += fmin(own[USER_NS], 0);
	count_in_hardware(sampler, tally);
}

static void add_counter(struct counter **next, const char *name, double count)
{
	if (count > 0)
		*(*next)++ = (struct counter){name, count};
}

void probe_span_units(double units)
{
	if (request->counted) {
		count_units(units);
		return;
	}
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
	for (int i = wall_ns < 50000000 ? FAULTS : USER_NS; i < OWN_COUNTERS; i++)
		add_counter(&next, own_names[i], own[i] / use->units);
	for (int i = 0; i < OS_EVENTS; i++)
		add_counter(&next, hardware_names[user_only][i], hardware[i] / units);
	for (size_t i = 0; i < activity_count; i++)
		add_counter(&next, activity[i].name,
		            (double)activity[i].count / (units * copies));
}
