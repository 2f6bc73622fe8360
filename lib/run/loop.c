/* The one loop of run, ab and ab --check: pick a job, run it on each side, record it. */
#include "run/measurement.h"
#include "run/process.h"

/*
 * A job's sides are shuffled, and that order rotates until each has had each place.
 * So whatever favours a place, such as a warm cache, favours no side.
 */
static void order_sides(const struct measurement *run, struct pace_turn turn,
                        size_t order[MAX_SIDES])
{
	const size_t count = run->sides, earlier = turn.round - 1;
	uint64_t seed =
	    run->seed ^ (uint64_t)hash_of(turn.job->names.at[0]) << 32 ^ earlier / count;
	size_t shuffle[MAX_SIDES] = {0};

	for (size_t i = 0; i < count; i++) {
		const size_t other = (size_t)random_below(&seed, i + 1);

		shuffle[i] = shuffle[other];
		shuffle[other] = i;
	}
	for (size_t i = 0; i < count; i++)
		order[i] = shuffle[(i + earlier) % count];
}

static void end_round(const struct measurement *run)
{
	for (size_t i = 0; i < run->sides; i++) {
		struct executor *executor = run->records[i].side->executor;

		if (executor->end_round)
			executor->end_round(executor);
	}
}

/* All sides get the same job and round, as the verdict pairs their values by round. */
static bool take_turn(struct measurement *run, struct pace_turn turn)
{
	const size_t at_once = run->records->side->executor->concurrent ? run->sides : 1;
	size_t order[MAX_SIDES] = {0};
	bool going = true;

	order_sides(run, turn, order);
	for (size_t first = 0; going && first < run->sides; first += at_once) {
		for (size_t i = first; i < first + at_once; i++)
			record_start(&run->records[order[i]], turn.job, turn.round);
		for (size_t i = first; i < first + at_once; i++)
			going &= record_finish(&run->records[order[i]]);
	}
	return going;
}

static bool needs_more(const struct measurement *run)
{
	const struct jobs jobs =
	    run->until_decided ? undecided_jobs(run) : (struct jobs){0};

	return jobs.count && extend_pace(run->pace, jobs);
}

bool run_loop(struct measurement *run)
{
	uint32_t round = 1;

	do {
		for (struct pace_turn turn; next_paced_turn(run->pace, &turn);) {
			if (turn.round != round)
				end_round(run);
			round = turn.round;
			if (!take_turn(run, turn))
				return false;
		}
	} while (needs_more(run));
	return !stop_signal;
}
