#include "probe/counted.h"

#include <sys/resource.h>

#include "os/facilities.h"
#include "probe/current.h"
#include "probe/marks.h"

/* The guest's clock goes 1 ns an instruction, and leaps over idle time. */
enum {
	TICKS_MEET_NS = 20000000, /* a multiple of the tick, whatever HZ is */
	AFTER_TICK_NS = 100000,
	/* It spans many slabs and the like, but at HZ=250 no tick and so no chore. */
	PASS_NS = 3000000,
	LONG_NS = 20000000, /* an operation this long is a pass, and one is enough */
	REST_NS = 60000000, /* enough for RCU's grace periods and the work queues */
};

static _Thread_local enum window open_window;
static _Thread_local double counted_share; /* of the operations in the tally */
static struct os_disk_counts disk_before;
static int turns[2][2]; /* a pipe to each of two copies */

void count_prepare(uint64_t copies)
{
	if (copies > 1 && !turns[0][1]) {
		MUST(pipe(turns[0]));
		MUST(pipe(turns[1]));
	}
	mailbox->units = 0;
	/* This wakes the plugin, which already paces the disk in the set-up. */
	mark(CLEAR, 0);
}

static void enter(enum window window)
{
	open_window = window;
	mark(SWITCH, window);
}

void count_pause(void)
{
	if (open_window)
		mark(SWITCH, UNCOUNTED);
}

void count_resume(void)
{
	if (open_window)
		mark(SWITCH, open_window);
}

/*
 * Every rest has as many ticks, and ends just after one. Closing a pipe gives each a
 * grace period of RCU, so that the work is charged for its callbacks and not for that.
 */
static void rest(enum window window)
{
	const uint64_t end =
	    (now_ns() + REST_NS) / TICKS_MEET_NS * TICKS_MEET_NS + AFTER_TICK_NS;
	int ends[2];

	enter(UNCOUNTED);
	if (!pipe(ends)) {
		xclose(ends[0]);
		xclose(ends[1]);
	}
	enter(window);
	if (!has_flag(current.point->which, NEVER_IDLE))
		MUST(os_sleep_until(end));
	enter(UNCOUNTED);
}

static void start_counting(void)
{
	counted_share = 1;
	os_disk_counts(&disk_before);
	mark(CLEAR, 0);
	rest(UNCOUNTED);
}

static void stop_counting(void)
{
	struct counter *counters = own_result()->use.counters;
	struct os_disk_counts now;

	if (!has_flag(current.point->which, DISK | FILES) || !os_disk_counts(&now))
		return;
	counters[0] = (struct counter){"device_requests",
	                               (double)(now.requests - disk_before.requests)};
	counters[1] =
	    (struct counter){"device_bytes", (double)(now.bytes - disk_before.bytes)};
	counters[2] = (struct counter){"device_flushes",
	                               (double)(now.flushes - disk_before.flushes)};
}

void count_begin(void)
{
	start_counting();
	rest(REST_BEFORE);
	enter(WORK);
}

void count_end(void)
{
	rest(REST_AFTER);
	stop_counting();
}

void count_units(double units)
{
	if (probe_copy())
		return;
	mailbox->units = units * counted_share;
	for (struct counter *counter = own_result()->use.counters; counter->name;
	     counter++)
		counter->count /= mailbox->units;
}

/* Operations, and how many have been run. */
struct work {
	void (*run)(uint64_t n);
	uint64_t n; /* in a pass */
	unsigned passes;
	uint64_t done;
};

static uint64_t time_batch(struct work *work, uint64_t n)
{
	const uint64_t start = now_ns();

	work->run(n);
	work->done += n;
	return max_u64(now_ns() - start, 1);
}

/* Warms up, and sizes the passes. */
static void plan_passes(struct work *work)
{
	uint64_t n = 1, ns = time_batch(work, n);

	while (ns < LONG_NS && (ns = time_batch(work, n)) < PASS_NS / 16)
		n *= 2;
	work->passes = ns < n * LONG_NS ? MOST_PASSES : 1;
	work->n = max_u64(PASS_NS * n / ns, 1);
}

static void count_passes(struct work *work)
{
	start_counting();
	for (unsigned pass = 0; pass < work->passes; pass++) {
		rest(REST_BEFORE + pass);
		enter(WORK + pass);
		work->run(work->n);
		enter(UNCOUNTED);
		work->done += work->n;
		rest(REST_AFTER + pass);
	}
	mailbox->operations = work->n * work->passes;
	stop_counting();
}

static void hand_over(uint64_t n)
{
	xwrite(turns[!probe_copy()][1], &n, sizeof n);
}

static uint64_t await_turn(void)
{
	uint64_t n;

	xread(turns[probe_copy()][0], &n, sizeof n);
	return n;
}

/* It is slow, and so shorter than a pass. */
static void trace(struct work *work)
{
	const uint64_t n = (work->n + 3) / 4;

	rest(UNCOUNTED);
	enter(TRACE + probe_copy());
	for (uint64_t i = 0; i < n; i++) {
		work->run(1);
		mark(NEXT_OPERATION, 0);
	}
	enter(UNCOUNTED);
	work->done += n;
}

/* Of two copies, one sleeps while the other works. Only the first is counted. */
static void be_first(struct work *work)
{
	await_turn();
	plan_passes(work);
	hand_over(work->n);
	await_turn();
	count_passes(work);
	trace(work);
	hand_over(0);
	await_turn();
}

static void be_second(struct work *work)
{
	hand_over(0);
	work->n = await_turn();
	time_batch(work, work->n);
	hand_over(0);
	await_turn();
	trace(work);
	hand_over(0);
}

struct tally count_operations(void (*run)(uint64_t n), double share)
{
	const uint64_t start = now_ns();
	struct work work = {.run = run};
	struct rusage before, after;

	(void)share;
	counted_units = 0;
	MUST(getrusage(RUSAGE_SELF, &before));
	if (own_value(current.point, OWN_COPIES) > 1) {
		(probe_copy() ? be_second : be_first)(&work);
	} else {
		plan_passes(&work);
		count_passes(&work);
	}
	MUST(getrusage(RUSAGE_SELF, &after));
	counted_share = (double)(work.n * work.passes) / (double)work.done;
	return (struct tally){(double)(now_ns() - start),
	                      work.done,
	                      work.done,
	                      counted_units,
	                      (uint64_t)(after.ru_minflt - before.ru_minflt),
	                      (uint64_t)(after.ru_majflt - before.ru_majflt),
	                      .switches = (uint64_t)(after.ru_nvcsw + after.ru_nivcsw -
	                                             before.ru_nvcsw - before.ru_nivcsw)};
}
