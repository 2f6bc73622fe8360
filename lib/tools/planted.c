/* A probe whose answers are known beforehand, for "osgauge selfcheck". */
#include <time.h>

#include "probe/yardsticks.h"
#include "stats/stats.h"
#include "work/files.h"
#include "work/net.h"

enum { TRIES = 9, DELAY_NS = 100000, PAGES = 256, BLOCK = 4 * KIB };

static double ns_per_op(void (*run)(uint64_t n))
{
	const struct tally tally = probe_time(run, 0.2);

	return tally.ns / (double)tally.ops;
}

static void report_share(double got, double wanted)
{
	probe_report((struct figure){
	    .value = 100 * got / wanted,
	    .unit = PERCENT,
	    .missing = got > 0 ? NULL : "this kernel keeps no such count"});
}

/* Of its time, or of how many times longer than the `base` it takes. */
static double median_time(void (*run)(uint64_t n), void (*base)(uint64_t n))
{
	double results[TRIES];

	for (int i = 0; i < TRIES; i++)
		results[i] = ns_per_op(run) / (base ? ns_per_op(base) : 1);
	return sort_for_median(results, TRIES);
}

REPEAT(read_clock, now_ns())

static void measure_clock(void)
{
	uint64_t least = UINT64_MAX;

	for (uint64_t i = 0, before = now_ns(), now; i < 100; i++, before = now) {
		while ((now = now_ns()) == before)
			;
		least = min_u64(least, now - before);
	}
	probe_report((struct figure){.value = ns_per_op(read_clock)});
	probe_report((struct figure){"step", "least step", .value = (double)least});
}

/* By the time of day, so that the harness's own clock is not its own witness. */
static uint64_t day_ns(void)
{
	struct timespec now;

	MUST(clock_gettime(CLOCK_REALTIME, &now));
	return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static void delay(uint64_t n)
{
	while (n--)
		for (const uint64_t start = day_ns(); day_ns() - start < DELAY_NS;)
			;
}

static void measure_delay(void)
{
	report_share(median_time(delay, NULL), DELAY_NS);
}

REPEAT(single, yardstick_chain(50))
REPEAT(twofold, yardstick_chain(100))

static void measure_doubling(void)
{
	report_share(median_time(twofold, single), 2);
}

REPEAT(fault,
       xmunmap(touched_buffer(PAGES *page_size(), NORMAL_PAGES), PAGES *page_size()))

static void measure_faults(void)
{
	const struct tally tally = probe_time(fault, 1);

	report_share((double)tally.minor_faults, (double)tally.ops * PAGES);
}

static void measure_switches(void)
{
	message_size = 4;
	echo_start(channel_open(OVER_PIPES, message_serve));

	const struct tally tally = probe_time(echo_run, 1);

	report_share((double)tally.switches, (double)tally.ops);
}

static int fd;
static char block[BLOCK];

REPEAT(read_block, xread_at(fd, block, BLOCK, 0))

static void measure_bytes(void)
{
	fd = cached_file(BLOCK).fd;

	const uint64_t before = os_bytes_read();
	const struct tally tally = probe_time(read_block, 1);

	report_share((double)(os_bytes_read() - before), (double)tally.all_ops * BLOCK);
}

static const struct probe_case cases[] = {
    {"clock", "reading the clock", .measure = measure_clock},
    {"delay", "a planted delay", .measure = measure_delay},
    {"doubling", "twice the work", .measure = measure_doubling},
    {"faults", "page faults", .measure = measure_faults},
    {"switches", "context switches", .measure = measure_switches, .headline = "cpus=same",
     .flags = PAIR},
    {"bytes", "bytes read", .measure = measure_bytes, .flags = FILES},
};

PROBE("planted", "Known amounts of work, as a percentage of what is known.", "0 Checks",
      LATENCY, CASES(cases))
