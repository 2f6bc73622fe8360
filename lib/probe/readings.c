#include "probe/readings.h"

#include <math.h>

#include "probe/cpus.h"
#include "probe/yardsticks.h"
#include "stats/stats.h"

enum {
	TICKS_A_LOOP = 64,       /* so that rounding stays within a reading's scatter */
	LONGEST_LOOP_NS = 10000, /* four of them must be small beside a batch */
	ADDS_A_PORTS_STEP = 512, /* makes the two loops about as long */
	TRIES = 16,
	LEAST_SHARE = 6, /* fewer of the batches would miss most periodic costs */
};

static _Thread_local uint64_t (*now)(void);
static _Thread_local uint64_t steps, clock_cost;

static void add_in_turn(uint64_t n)
{
	yardstick_adds(n * ADDS_A_PORTS_STEP / YARDSTICK_ADDS);
}

static uint64_t time_of(void (*loop)(uint64_t n))
{
	const uint64_t start = now();

	loop(steps);

	const uint64_t elapsed = now() - start;

	return elapsed > clock_cost ? elapsed - clock_cost : 1;
}

bool readings_prepare(uint64_t (*clock)(void))
{
	uint64_t tick = UINT64_MAX;

	now = clock;
	clock_cost = UINT64_MAX;
	for (int i = 0; i < 4 * TRIES; i++) {
		const uint64_t before = now(), step = now() - before;

		clock_cost = min_u64(clock_cost, step);
		tick = step ? min_u64(tick, step) : tick;
	}
	if (tick > LONGEST_LOOP_NS / TICKS_A_LOOP)
		return false;
	for (steps = 8;; steps *= 2) {
		uint64_t least = UINT64_MAX;

		for (int i = 0; i < TRIES; i++)
			least = min_u64(least, time_of(add_in_turn));
		if (least >= TICKS_A_LOOP * tick || steps > LONGEST_LOOP_NS)
			return least >= TICKS_A_LOOP * tick &&
			       least <= 2 * LONGEST_LOOP_NS;
	}
}

/* Each loop gets two tries, since an interrupt or a cold cache spoils only one. */
struct reading take_reading(void)
{
	uint64_t ports = UINT64_MAX, adds = UINT64_MAX;
	const uint64_t start = now();

	for (int i = 0; i < 2; i++) {
		ports = min_u64(ports, time_of(yardstick_ports));
		adds = min_u64(adds, time_of(add_in_turn));
	}
	const uint64_t elapsed = now() - start, own = 2 * (ports + adds);

	return (struct reading){(double)ports / (double)adds,
	                        1e3 * (double)(steps * ADDS_A_PORTS_STEP) / (double)adds,
	                        elapsed > 2 * own ? elapsed - own : 0};
}

/* A pair is as disturbed as the worse of its two cores. */
static void read_peers_core(struct watch *watch)
{
	watch->move(true);
	for (size_t at = watch->readings - watch->gap; at < watch->readings; at++) {
		const struct reading reading = watch->read();

		watch->levels[at] = fmax(watch->levels[at], reading.level);
		watch->mhz[at] = (watch->mhz[at] + reading.mhz) / 2;
	}
	watch->move(false);
}

static double take_readings(struct watch *watch)
{
	double stalls = 0;

	for (size_t i = 0; i < watch->gap; i++) {
		const struct reading reading = watch->read();

		watch->levels[watch->readings] = reading.level;
		watch->mhz[watch->readings++] = reading.mhz;
		stalls += (double)reading.stall_ns;
	}
	if (watch->move)
		read_peers_core(watch);
	return stalls;
}

void watch_begin(struct watch *watch, double batch_ns)
{
	watch->gap = (size_t)fmin(fmax(batch_ns / SHORT_BATCH_NS, 1), CALM_STRETCH);
	watch->batches = watch->readings = 0;
	take_readings(watch);
}

/* Work that the batch left to the kernel is its cost, even if it falls in a reading. */
double watch_batch(struct watch *watch, double ns)
{
	return watch->ns[watch->batches++] = ns + take_readings(watch);
}

bool watch_is_full(const struct watch *watch)
{
	return watch->readings + watch->gap > MAX_WATCHED;
}

struct calm watch_result(const struct watch *watch)
{
	bool calm[MAX_WATCHED];
	struct calm sum = {0};

	find_calm(watch->levels, watch->readings, calm);
	for (size_t i = 0; i < watch->batches; i++) {
		const size_t first = i * watch->gap, count = 2 * watch->gap;
		size_t calm_count = 0;

		for (size_t at = first; at < first + count; at++)
			calm_count += calm[at];
		if (calm_count < count)
			continue;
		for (size_t at = first; at < first + count; at++) {
			sum.mhz += watch->mhz[at] / (double)count;
			sum.level += watch->levels[at] / (double)count;
		}
		sum.value += watch->ns[i];
		sum.batches++;
	}
	if (!sum.batches || sum.batches * LEAST_SHARE < watch->batches)
		return (struct calm){0};
	return (struct calm){sum.value / sum.batches, sum.mhz / sum.batches,
	                     sum.level / sum.batches, sum.batches};
}

enum { LINES = 128, LINE_TRIES = 5 };

/* Far apart and out of order, so that none is fetched along with another. */
static volatile struct {
	_Alignas(512) unsigned next;
} lines[LINES];

static unsigned place_of(unsigned step)
{
	return step * (step + 1) / 2 % LINES;
}

static double time_lines(int writer, int reader)
{
	if (os_pin(&writer, 1))
		return 0;
	for (unsigned step = 0; step < LINES; step++)
		lines[place_of(step)].next = place_of(step + 1);
	if (os_pin(&reader, 1))
		return 0;
	const uint64_t start = now_ns();

	for (unsigned step = 0, at = 0; step < LINES; step++)
		at = lines[at].next;
	return (double)(now_ns() - start) / LINES;
}

double cpu_distance(int writer, int reader)
{
	double tries[LINE_TRIES];

	for (int i = 0; i < LINE_TRIES; i++)
		tries[i] = time_lines(writer, reader);
	if (cpus->can_pin)
		MUST(pin_to_all());
	return sort_for_median(tries, LINE_TRIES);
}
