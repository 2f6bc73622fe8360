#include "run/loop.h"

#include "run/process.h"

/*
 * A job's sides are shuffled, and that order rotates until each has had each place.
 * So whatever favours a place, such as a warm cache, favours no side.
 */
static void order_sides(const struct loop *loop, struct pace_turn turn,
                        size_t order[MAX_SIDES])
{
	const size_t count = loop->sides, earlier = turn.round - 1;
	uint64_t seed =
	    loop->seed ^ (uint64_t)hash_of(turn.job->names.at[0]) << 32 ^ earlier / count;
	size_t shuffle[MAX_SIDES] = {0};

	for (size_t i = 0; i < count; i++) {
		const size_t other = (size_t)random_below(&seed, i + 1);

		shuffle[i] = shuffle[other];
		shuffle[other] = i;
	}
	for (size_t i = 0; i < count; i++)
		order[i] = shuffle[(i + earlier) % count];
}

static void end_round(const struct loop *loop)
{
	for (size_t i = 0; i < loop->sides; i++) {
		struct executor *executor = loop->records[i].side->executor;

		if (executor->end_round)
			executor->end_round(executor);
	}
}

/* All sides get the same job and round, as the verdict pairs their values by round. */
static bool take_turn(const struct loop *loop, struct pace_turn turn)
{
	const size_t at_once =
	    loop->records->side->executor->concurrent ? loop->sides : 1;
	size_t order[MAX_SIDES] = {0};
	bool going = true;

	order_sides(loop, turn, order);
	for (size_t first = 0; going && first < loop->sides; first += at_once) {
		for (size_t i = first; i < first + at_once; i++)
			record_start(&loop->records[order[i]], turn.job, turn.round);
		for (size_t i = first; i < first + at_once; i++)
			going &= record_finish(&loop->records[order[i]]);
	}
	return going;
}

static bool needs_more(const struct loop *loop)
{
	const struct jobs jobs = loop->undecided ? loop->undecided() : (struct jobs){0};

	return jobs.count && extend_pace(loop->pace, jobs);
}

bool run_loop(const struct loop *loop)
{
	uint32_t round = 1;

	do {
		for (struct pace_turn turn; next_paced_turn(loop->pace, &turn);) {
			if (turn.round != round)
				end_round(loop);
			round = turn.round;
			if (!take_turn(loop, turn))
				return false;
		}
	} while (needs_more(loop));
	return !stop_signal;
}
