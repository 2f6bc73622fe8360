/* Where a run's time goes, with a fake clock. */
#include "base/base.h"
#include "run/schedule.h"
#include "tests/check.h"

enum { JOBS = 40, SLOW = 4, DETAILS = 10, SECONDS = 30 };

static double true_cost(size_t job)
{
	return job < SLOW ? 1 : job % 2 ? 0.01 : 0.03;
}

/* Every guess is wrong. Slow jobs come first, then details, then headlines. */
static struct schedule mixed_schedule(uint64_t seed)
{
	static struct allotment jobs[JOBS];

	for (size_t i = 0; i < JOBS; i++)
		jobs[i] = i >= SLOW && i < SLOW + DETAILS
		              ? (struct allotment){2, 2, .guess = 0.1}
		              : (struct allotment){3, 96, .guess = 0.02};
	return (struct schedule){jobs, JOBS, SECONDS, .seed = seed};
}

static void time_is_shared_equally_within_bounds(void)
{
	for (uint64_t seed = 0; seed < 10; seed++) {
		struct schedule schedule = mixed_schedule(seed);
		const struct allotment *jobs = schedule.jobs;
		double now = 0;

		for (size_t job; (job = next_job(&schedule)) != NO_JOB;
		     now += true_cost(job))
			count_round(&schedule, job, true_cost(job));
		CHECK(now > 0.97 * SECONDS && now <= SECONDS);
		CHECK(seconds_left(&schedule) < 1e-6);
		CHECK(most_rounds(&schedule) == jobs[JOBS - 1].done);
		for (size_t i = 0; i < JOBS; i++)
			if (i < SLOW + DETAILS)
				CHECK(jobs[i].done == jobs[i].fewest);
			else
				CHECK_NEAR(jobs[i].spent, jobs[JOBS - 1].spent, 0.04);
	}
}

static void rounds_are_spread_over_the_run(void)
{
	for (uint64_t seed = 0; seed < 10; seed++) {
		struct schedule schedule = mixed_schedule(seed);
		uint32_t early[JOBS] = {0};
		double now = 0;

		for (size_t job; (job = next_job(&schedule)) != NO_JOB;
		     now += true_cost(job)) {
			early[job] += now < SECONDS / 2.0;
			count_round(&schedule, job, true_cost(job));
		}
		for (size_t i = SLOW + DETAILS; i < JOBS; i++)
			CHECK_NEAR((double)early[i] / schedule.jobs[i].done, 0.5, 0.2);
	}
}

/* The core is undisturbed for 0.3 s in every 3 s. Returns the fewest that a job caught.
 */
static uint32_t undisturbed_rounds(uint64_t seed, bool heeding)
{
	struct schedule schedule = mixed_schedule(seed);
	uint32_t caught[JOBS] = {0}, fewest = UINT32_MAX;
	double now = 0;

	for (size_t job; (job = next_job(&schedule)) != NO_JOB; now += true_cost(job)) {
		const bool calm = fmod(now, 3) < 0.3;

		count_round(&schedule, job, true_cost(job));
		caught[job] += calm;
		if (heeding && job >= SLOW + DETAILS && job % 2)
			count_readings(&schedule, job, calm);
	}
	CHECK(now < 1.03 * SECONDS);
	for (size_t i = SLOW + DETAILS + 1; i < JOBS; i += 2)
		fewest = (uint32_t)min_u64(fewest, caught[i]);
	return fewest;
}

static void rare_spells_go_to_the_jobs_that_take_readings(void)
{
	uint32_t heeding = 0, by_chance = 0;

	for (uint64_t seed = 0; seed < 10; seed++) {
		heeding += undisturbed_rounds(seed, true);
		by_chance += undisturbed_rounds(seed, false);
	}
	CHECK(heeding > 2 * by_chance);
}

static void a_short_list_ends_at_its_most_rounds(void)
{
	struct allotment job = {3, 16, .guess = 1};
	struct schedule schedule = {&job, 1, SECONDS, .seed = 1};

	while (next_job(&schedule) != NO_JOB)
		count_round(&schedule, 0, 0.01);
	CHECK(job.done == 16);
}

/* A guest boots whenever the round changes. */
static void equal_rounds_go_in_order_and_are_shuffled(void)
{
	enum { ROUNDS = 6 };
	struct allotment jobs[JOBS];
	struct schedule schedule = {jobs, JOBS, 0, .seed = 1};
	char order[ROUNDS][JOBS + 1] = {""};
	size_t turn = 0;

	for (size_t i = 0; i < JOBS; i++)
		jobs[i] = (struct allotment){ROUNDS, ROUNDS, .guess = 0.02};
	for (size_t job; (job = next_job(&schedule)) != NO_JOB; turn++) {
		CHECK(jobs[job].done == turn / JOBS);
		order[jobs[job].done % ROUNDS][turn % JOBS] = (char)('A' + job);
		count_round(&schedule, job, true_cost(job));
	}
	CHECK(turn == (size_t)ROUNDS * JOBS);
	for (int round = 1; round < ROUNDS; round++)
		CHECK(strcmp(order[round], order[round - 1]) != 0);
}

int main(void)
{
	RUN(time_is_shared_equally_within_bounds);
	RUN(rounds_are_spread_over_the_run);
	RUN(rare_spells_go_to_the_jobs_that_take_readings);
	RUN(a_short_list_ends_at_its_most_rounds);
	RUN(equal_rounds_go_in_order_and_are_shuffled);
	return TESTS_STATUS;
}
