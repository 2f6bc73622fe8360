/* Calibration and sampling, against a fake clock. */
#include "probe/sampler.h"
#include "tests/check.h"

enum { MS = 1000000 };

static uint64_t now, paused, tick, cost, pause_cost, ops_done, stall_every;

static uint64_t fake_clock(void)
{
	return now / tick * tick;
}

static void fake_run(uint64_t n)
{
	now += n * (cost + pause_cost);
	paused += n * pause_cost;
	if (stall_every)
		now += ((ops_done + n) / stall_every - ops_done / stall_every) * MS;
	ops_done += n;
}

static uint64_t between(void)
{
	now += MS / 10;
	return 0;
}

static struct sampler fresh(uint64_t op_cost)
{
	now = ops_done = pause_cost = stall_every = 0;
	tick = 1;
	cost = op_cost;
	return (struct sampler){fake_clock, fake_run,         &paused,
	                        between,    3 * (uint64_t)MS, 24 * (uint64_t)MS,
	                        2,          MAX_SAMPLES,      .n = 1};
}

static double per_op(struct sampler *sampler)
{
	sampler_warm_up(sampler, 3 * (uint64_t)MS);

	const struct tally tally = sampler_sample(sampler);

	return tally.ns / (double)tally.ops;
}

static void any_cost_is_recovered_in_bounded_time(void)
{
	uint64_t seed = 1;

	for (int i = 0; i < 2000; i++) {
		struct sampler sampler =
		    fresh(1 + random_below(&seed, UINT64_C(1) << i % 31));

		CHECK(per_op(&sampler) == (double)cost);
		CHECK(now <= 45 * (uint64_t)MS + 4 * cost);
	}
}

static void pauses_do_not_count_but_bound_the_run(void)
{
	struct sampler sampler = fresh(10);

	pause_cost = 5000;
	CHECK(per_op(&sampler) == 10);
	CHECK(now < 45 * (uint64_t)MS);
}

static void periodic_costs_count(void)
{
	struct sampler sampler = fresh(100);

	stall_every = 10000;
	CHECK_NEAR(per_op(&sampler), 200, 15);
}

static void a_coarse_clock_still_ends(void)
{
	struct sampler sampler = fresh(100);

	tick = MS;
	CHECK_NEAR(per_op(&sampler), 100, 15);
}

static void work_that_takes_no_time_is_no_measurement(void)
{
	struct sampler sampler = fresh(0);

	sampler_warm_up(&sampler, MS);
	CHECK(sampler_sample(&sampler).ns == 0);
}

static void the_number_of_batches_can_be_fixed(void)
{
	struct sampler sampler = fresh(10 * (uint64_t)MS);

	sampler.min_batches = sampler.max_batches = 17;
	CHECK(sampler_sample(&sampler).ops == 17);
}

int main(void)
{
	RUN(any_cost_is_recovered_in_bounded_time);
	RUN(pauses_do_not_count_but_bound_the_run);
	RUN(periodic_costs_count);
	RUN(a_coarse_clock_still_ends);
	RUN(work_that_takes_no_time_is_no_measurement);
	RUN(the_number_of_batches_can_be_fixed);
	return TESTS_STATUS;
}
