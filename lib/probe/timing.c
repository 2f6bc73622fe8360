/* The timed method: in step with the other copies, and with an eye on the machine. */
#include <math.h>
#include <sched.h>
#include <sys/resource.h>

#include "probe/current.h"
#include "probe/span.h"
#include "probe/steps.h"
#include "probe/yardsticks.h"
#include "stats/stats.h"

enum { MS = 1000000, BATCHES = 8, MAX_CONTROLS = 64, CONTROL_STEPS = 100 };
enum { LONG_EVERY = 24, LONG_SPAN_MS = 120 }; /* rounds; a million of the fastest calls */

/* Another process that gets the CPU keeps it for a time slice; our own peers block
 * sooner. */
enum { TIME_SLICE_NS = 600000 };

static _Thread_local uint64_t paused_ns, paused_at;
static _Thread_local double units_per_op = 1, controls[MAX_CONTROLS];
static _Thread_local unsigned control_count, barriers;

void probe_per_op(double units)
{
	units_per_op = units;
}

static void pause_clock(void)
{
	paused_at = now_ns();
}

static void resume_clock(void)
{
	const uint64_t now = now_ns();

	paused_ns += now - paused_at;
	span_leave_out(paused_at, now);
}

static uint64_t copies_per_cpu(void)
{
	const uint64_t count = (uint64_t)cpus->count;

	return (own_value(current.point, OWN_COPIES) + count - 1) / count;
}

static void time_control(void)
{
	const uint64_t start = now_ns();

	yardstick_ports(CONTROL_STEPS);
	controls[control_count++ % MAX_CONTROLS] =
	    (double)(now_ns() - start) / CONTROL_STEPS;
}

static bool has_own_cpu(void)
{
	return copies_per_cpu() == 1 &&
	       !has_flag(current.point->which, CROWDED | UNPINNED);
}

static uint64_t time_yield(uint64_t start)
{
	sched_yield();
	return now_ns() - start;
}

/* A short turn that the yield gives away is work that the case left to the kernel. */
static uint64_t between_batches(void)
{
	probe_alive();
	time_control();
	if (!has_own_cpu())
		return 0;
	const uint64_t start = now_ns(), away = time_yield(start);

	if (away <= TIME_SLICE_NS)
		return away;
	span_leave_out(start, start + away);
	return 0;
}

/* The kernel's own work drains, but a competitor comes back. One yield may not reach it.
 */
static bool has_competitor(void)
{
	int slices = 0;

	for (int i = 0; i < 64 && slices < 2; i++)
		slices += time_yield(now_ns()) > TIME_SLICE_NS;
	return slices == 2;
}

/* Readings see no neighbour that only uses memory, or the cache that cores share. */
static bool waits_on_memory(void)
{
	const uint64_t bytes = memory_of(current.point);

	if (!bytes)
		return false;
	const struct caches *caches = machine_caches();
	const bool streams =
	    request->probe->unit == BANDWIDTH || has_flag(current.point->which, STREAMS);

	return beyond_caches(caches, bytes * own_value(current.point, OWN_COPIES)) ||
	       (streams && caches->count > 1 &&
	        bytes > caches->level[caches->count - 2].size);
}

static void move_between_cores(bool to_peer)
{
	pin_to(to_peer ? own_result()->peer_cpu : own_result()->cpu);
}

/*
 * A reading on the core of a peer that never sleeps would stop that peer. Threads that
 * share locks would look fastest just while another one is being read.
 */
static bool readings_would_interfere(void)
{
	return has_flag(current.point->which, SPINS) ||
	       (own_value(current.point, OWN_AS) &&
	        own_value(current.point, OWN_COPIES) > 1);
}

/* Readings speak for the CPUs that they are taken on, and only a whole run can tell what
 * they mean. */
static struct watch *new_watch(void)
{
	if (request->format != RECORD || request->why || request->samples ||
	    own_result()->cpu < 0 || copies_per_cpu() > 1 ||
	    has_flag(current.point->which, CONTROL | DISK | SLEEPS) ||
	    waits_on_memory() || readings_would_interfere() || !readings_prepare(now_ns))
		return NULL;

	/* Written now, so that its page faults are not the case's. */
	struct watch *watch = memset(xcalloc(1, sizeof *watch), 1, sizeof *watch);

	watch->batches = 0;
	watch->read = take_reading;
	watch->move =
	    own_result()->peer_cpu != own_result()->cpu ? move_between_cores : NULL;
	return watch;
}

/* Keeps the load on until every copy is here too. */
static void barrier(struct sampler *sampler)
{
	const unsigned all = ++barriers * (unsigned)own_value(current.point, OWN_COPIES);

	atomic_fetch_add(&current.shared->arrivals, 1);
	while (current.shared->arrivals < all)
		sampler_batch(sampler);
}

/*
 * Many short processes tell more than a few long ones, but readings make them short:
 * whole spans need longer to even out. Now and then one is long enough for a rare cost.
 */
static uint64_t suite_span_ms(bool watched)
{
	const struct point *point = current.point;
	const uint64_t ms = watched || has_flag(point->which, CONTROL) ? 4
	                    : has_flag(point->which, DISK)             ? 24
	                                                               : 12;

	if (watched && point->which->run && request->round % LONG_EVERY == LONG_EVERY / 2)
		return LONG_SPAN_MS;
	return request->profile == FULL ? 4 * ms : ms;
}

static uint64_t span_ns(bool watched)
{
	const uint64_t sharing = copies_per_cpu();
	const uint64_t ms = request->why || request->counters ? 160
	                    : request->format == RECORD       ? suite_span_ms(watched)
	                                                      : 100;

	if (request->for_s && !current.point->which->measure)
		return request->for_s * 1000 * MS;
	/* Copies that take turns on a CPU need many turns each. */
	return (sharing > 1 ? max_u64(ms, min_u64(100 * sharing, 4000)) : ms) * MS;
}

static struct tally time_operations(void (*run)(uint64_t n), double share)
{
	struct watch *watch = new_watch();
	const uint64_t span = max_u64((uint64_t)((double)span_ns(watch != NULL) * share),
	                              clock_step_ns() * BATCHES * FEWEST_CLOCK_STEPS);
	const unsigned asked = (unsigned)request->samples;
	struct sampler sampler = {
	    .clock = now_ns,
	    .run = run,
	    .paused_ns = &paused_ns,
	    .between = between_batches,
	    .batch_ns = span / (request->for_s ? MAX_SAMPLES / 2 : BATCHES),
	    .span_ns = span,
	    .min_batches = asked ? asked : 2,
	    .max_batches = asked ? asked : MAX_SAMPLES,
	    .n = 1,
	    .watch = watch,
	};
	struct rusage before, after;

	sampler_warm_up(&sampler, probe_typed("warmup") ? request->warm_up_us * 1000
	                                                : min_u64(span / 8, 100 * MS));
	barrier(&sampler);
	MUST(getrusage(RUSAGE_SELF, &before));
	counted_units = 0;
	span_begin();
	struct tally tally = sampler_sample(&sampler);

	span_end();
	MUST(getrusage(RUSAGE_SELF, &after));
	tally.counted = counted_units;
	own_result()->watched |= sampler.watch && sampler.watch->batches;
	free(sampler.watch);
	span_complete(&sampler, &tally);
	barrier(&sampler);
	tally.all_ops = sampler.all_ops;
	if (tally.ops)
		need_clock_for(tally.ns);
	if (tally.ns <= 0)
		fail("the work took no time that the clock can see");
	tally.minor_faults = (uint64_t)(after.ru_minflt - before.ru_minflt);
	tally.major_faults = (uint64_t)(after.ru_majflt - before.ru_majflt);
	tally.switches = (uint64_t)(after.ru_nvcsw + after.ru_nivcsw - before.ru_nvcsw -
	                            before.ru_nivcsw);
	/* A stray one is a page of libc on its first use. */
	if (tally.major_faults > 2 && !has_flag(current.point->which, DISK))
		own_result()->paged = true;
	return tally;
}

double best_ns(void (*run)(uint64_t n), uint64_t n, int batches)
{
	uint64_t best = UINT64_MAX;

	while (batches--) {
		const uint64_t start = now_ns();

		run(n);
		best = min_u64(best, now_ns() - start);
		probe_alive();
	}
	need_clock_for((double)best);
	return (double)best / (double)n;
}

static void time_run(const struct probe_case *which)
{
	const struct tally timed = probe_time(which->run, 1);
	struct tally tally = timed;

	if (which->finish)
		which->finish(&tally);
	if (request->counters)
		probe_report((struct figure){"operations", "operations, timed or not",
		                             (double)tally.all_ops, NUMBER,
		                             .role = DETAIL});
	own_result()->work = timed.ops;
	probe_span_units((double)tally.ops * units_per_op);
	probe_report(own_figure(&timed, &tally, request->probe->unit, units_per_op));
}

void time_case(const struct probe_case *which)
{
	if (which->measure)
		which->measure();
	else
		time_run(which);
	if (!barriers && request->format != LMBENCH &&
	    (request->samples || probe_typed("warmup")))
		fprintf(stderr, "%s: warning: it times itself: -N and -W are ignored\n",
		        current.point->name);
	while (control_count < 3)
		time_control();
	control_count = min_u64(control_count, MAX_CONTROLS);
	own_result()->control_ns = sort_for_median(controls, control_count);
	own_result()->busy = barriers && has_own_cpu() && has_competitor();
}

static const char *scale_to_all_cpus(const struct probe_case *which)
{
	return kept("%s/copies=%s", which->scaling,
	            request->profile == FULL ? "1..all" : "1,all");
}

/* Where the work went to many CPUs, the first two stand for them. */
static double distance_for(const struct point *point, const struct result *result)
{
	if (request->format != RECORD || cpus->count < 2 ||
	    has_flag(point->which, CONTROL | DISK))
		return 0;
	if (result->cpu >= 0 && result->peer_cpu != result->cpu)
		return cpu_distance(result->peer_cpu, result->cpu);
	if (result->cpu < 0 || own_value(point, OWN_COPIES) > 1)
		return cpu_distance(cpus->at[1].id, cpus->at[0].id);
	return 0;
}

static void complete_result(const struct point *point, struct result *result)
{
	result->distance = distance_for(point, result);
	if (request->counters)
		add_counter_figures(result);
	add_scaling(point, result);
}

const struct method timed_method = {
    .scaling = scale_to_all_cpus,
    .largest_file = UINT64_MAX,
    .keeps_deadline = true,
    .after = complete_result,
    .time = time_operations,
    .pause = pause_clock,
    .resume = resume_clock,
    .begin = span_begin,
    .end = span_end,
    .units = span_units,
};
