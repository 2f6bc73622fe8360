/* Undisturbed batches, on an invented machine whose neighbour comes and goes. */
#include "probe/figures.h"
#include "probe/sampler.h"
#include "tests/check.h"

enum { US = 1000, MS = 1000000, COST = 200, MHZ = 3000 };

#define FLOOR 0.8

static uint64_t now, paused, ops_done, seed;
static uint64_t lull_ns, busy_ns; /* the neighbour's cycle */
static uint64_t cost, stall_every, deferred, between_ns;
static bool defer_stalls;

static bool neighbour_is_busy(void)
{
	return now % (lull_ns + busy_ns) >= lull_ns;
}

static uint64_t fake_clock(void)
{
	return now;
}

static void fake_run(uint64_t n)
{
	while (n--) {
		now += neighbour_is_busy() ? cost * 3 / 2 : cost;
		if (stall_every && ++ops_done % stall_every == 0)
			*(defer_stalls ? &deferred : &now) += 1000 * cost;
	}
}

static struct reading fake_reading(void)
{
	const double level = neighbour_is_busy() ? 1 + random_unit(&seed) : FLOOR;
	const struct reading reading = {level * (0.99 + 0.02 * random_unit(&seed)), MHZ,
	                                deferred};

	now += 8 * US + deferred;
	deferred = 0;
	return reading;
}

static uint64_t between(void)
{
	now += between_ns;
	return between_ns;
}

static struct tally sample(uint64_t lull, uint64_t busy)
{
	static struct watch watch = {.read = fake_reading};
	struct sampler sampler = {
	    fake_clock,        fake_run, &paused,     between, 3 * (uint64_t)MS,
	    24 * (uint64_t)MS, 2,        MAX_SAMPLES, .n = 1,  .watch = &watch};

	lull_ns = lull, busy_ns = busy;
	now = random_below(&seed, lull + busy);
	sampler_warm_up(&sampler, 3 * (uint64_t)MS);
	deferred = 0;
	return sampler_sample(&sampler);
}

static double whole_span(struct tally tally)
{
	return tally.ns / (double)tally.ops;
}

static void on_a_quiet_machine_the_two_agree(void)
{
	for (cost = 20; cost < 4 * (uint64_t)MS; cost *= 3) {
		const struct tally tally = sample(1000 * (uint64_t)MS * 1000, 0);

		CHECK(whole_span(tally) == (double)cost);
		CHECK_NEAR(tally.calm.value, (double)cost, 1e-6);
		CHECK_NEAR(tally.calm.mhz, MHZ, 1e-6);
		CHECK_NEAR(tally.calm.level, FLOOR, 0.003);
	}
}

static void lulls_give_the_true_cost(void)
{
	cost = COST;
	for (int i = 0; i < 200; i++) {
		const struct tally tally = sample(4 * (uint64_t)MS, 5 * (uint64_t)MS);

		CHECK(whole_span(tally) > 1.15 * COST);
		CHECK_NEAR(tally.calm.value, COST, 1e-6);
		CHECK(tally.calm.batches > 50 && tally.calm.batches < 180);
	}
}

static void short_or_rare_lulls_give_nothing(void)
{
	cost = COST;
	for (int i = 0; i < 200; i++) {
		CHECK(sample(500 * (uint64_t)US, MS).calm.value == 0);
		CHECK(sample(2 * (uint64_t)MS, 40 * (uint64_t)MS).calm.value == 0);
	}
	cost = 10 * (uint64_t)MS;
	CHECK(sample(1000 * (uint64_t)MS, 0).calm.value == 0);
}

static void an_occasional_cost_counts_even_if_deferred(void)
{
	cost = COST, stall_every = 1000;
	for (int i = 0; i < 200; i++) {
		defer_stalls = i % 2;
		CHECK_NEAR(sample(6 * (uint64_t)MS, 5 * (uint64_t)MS).calm.value,
		           2 * COST, 0.15 * COST);
	}
	stall_every = 0;
}

static bool on_peers_core;
static double peers_level;

static void move(bool to_peer)
{
	on_peers_core = to_peer;
}

static struct reading read_either_core(void)
{
	return (struct reading){on_peers_core ? peers_level : FLOOR, MHZ, 0};
}

static void a_pair_is_as_disturbed_as_its_worse_core(void)
{
	static struct watch pair = {.read = read_either_core, .move = move};

	for (int disturbed = 0; disturbed < 2; disturbed++) {
		peers_level = disturbed ? 1.5 : FLOOR;
		watch_begin(&pair, MS);
		for (int i = 0; i < 8; i++)
			watch_batch(&pair, MS);
		CHECK(!on_peers_core);
		CHECK_NEAR(watch_result(&pair).level, peers_level, 1e-9);
	}
}

static void the_floor_is_the_lowest_level_with_witnesses(void)
{
	double levels[] = {0.9, 1.037, 1.039, 1.041, 1.1, 1.95, 1.95, 1.95, 1.95, 1.95};

	CHECK(calm_floor(levels, COUNT(levels)) == 1.039);
	CHECK(calm_floor((double[]){1.0, 1.2, 1.4}, 3) == 0);
	CHECK(calm_floor((double[]){1.2}, 1) == 1.2);
	CHECK(calm_floor(levels, 0) == 0);
}

static void a_steady_neighbour_loses_to_a_lower_stretch(void)
{
	double readings[4 * CALM_STRETCH];
	bool calm[COUNT(readings)];

	for (size_t i = 0; i < COUNT(readings); i++)
		readings[i] = i / CALM_STRETCH == 2 ? FLOOR : 1.3;
	find_calm(readings, COUNT(readings), calm);
	for (size_t i = 0; i < COUNT(readings); i++)
		CHECK(calm[i] == (i / CALM_STRETCH == 2));
}

static void figures_follow_from_the_tally(void)
{
	const struct tally timed = {.ns = 3000, .ops = 10, .calm = {250, MHZ, FLOOR, 7}};
	struct tally finished = timed;
	struct figure figure = own_figure(&timed, &timed, LATENCY, 2);

	CHECK(figure.value == 150 && figure.calm.value == 125 &&
	      figure.calm.batches == 7);
	figure = own_figure(&timed, &timed, BANDWIDTH, 1500);
	CHECK(figure.value == 5000 && figure.calm.value == 6000);
	CHECK_NEAR(own_figure(&timed, &timed, RATE, 3).value, 1e7, 1e-3);
	finished.ns -= 10 * 100;
	finished.ops = 20;
	figure = own_figure(&timed, &finished, LATENCY, 1);
	CHECK(figure.value == 100 && figure.calm.value == 75);
	CHECK_NEAR(calm_in_proportion(&timed, 60).value, 50, 1e-9);
}

static void copies_are_calm_only_if_all_are(void)
{
	for (int busy = 0; busy < 2; busy++) {
		static struct result copies[2];

		for (int i = 0; i < 2; i++) {
			const struct calm calm = {10 + 2 * i, MHZ,
			                          busy && i ? 1.1 : FLOOR, 5};

			copies[i].count = 0;
			add_figure(&copies[i],
			           (struct figure){.value = 20, .calm = calm});
			add_figure(&copies[i],
			           (struct figure){"rate", .value = 20, .unit = RATE,
			                           .calm = calm});
		}
		combine_copies(copies, 2);
		CHECK(copies->metrics[0].value == 20 && copies->metrics[1].value == 40);
		CHECK(copies->metrics[0].calm.value == (busy ? 0 : 11));
		CHECK(copies->metrics[1].calm.value == (busy ? 0 : 22));
		CHECK(copies->metrics[0].calm.mhz == (busy ? 0 : MHZ));
	}
}

static uint64_t millisecond_clock(void)
{
	return now_ns() / MS * MS;
}

static void a_coarse_clock_takes_no_readings(void)
{
	CHECK(!readings_prepare(millisecond_clock));
}

static void a_cost_that_falls_between_batches_counts(void)
{
	cost = COST, between_ns = 300 * (uint64_t)US;
	CHECK_NEAR(whole_span(sample(1000 * (uint64_t)MS * 1000, 0)), 1.1 * COST,
	           0.03 * COST);
	between_ns = 0;
}

static void a_few_percent_above_the_floor_is_disturbed(void)
{
	CHECK(is_calm_reading(1.02 * FLOOR, FLOOR) &&
	      !is_calm_reading(1.04 * FLOOR, FLOOR));
	CHECK(is_same_level(1.01 * FLOOR, FLOOR) && !is_same_level(1.02 * FLOOR, FLOOR));
}

int main(void)
{
	RUN(on_a_quiet_machine_the_two_agree);
	RUN(lulls_give_the_true_cost);
	RUN(short_or_rare_lulls_give_nothing);
	RUN(an_occasional_cost_counts_even_if_deferred);
	RUN(a_pair_is_as_disturbed_as_its_worse_core);
	RUN(the_floor_is_the_lowest_level_with_witnesses);
	RUN(a_steady_neighbour_loses_to_a_lower_stretch);
	RUN(figures_follow_from_the_tally);
	RUN(copies_are_calm_only_if_all_are);
	RUN(a_coarse_clock_takes_no_readings);
	RUN(a_cost_that_falls_between_batches_counts);
	RUN(a_few_percent_above_the_floor_is_disturbed);
	return TESTS_STATUS;
}
