#include "run/loop.h"

#include <stdlib.h>

#include "run/neighbours.h"
#include "run/process.h"

/* What the loop remembers between turns. */
struct history {
	uint32_t round;
	struct dictionary jobs; /* by their first names */
	uint64_t *turns;        /* that each has had */
	size_t job_count;
	bool told_of_neighbour;
};

static uint64_t count_turn(struct history *history, const struct job *job)
{
	const uint32_t index = dictionary_add(&history->jobs, job->names.at[0]);

	if (index == history->job_count)
		(void)PUSH(history->turns, history->job_count);
	return history->turns[index]++;
}

/*
 * A job's sides are shuffled, and that order rotates until each has had each place.
 * So whatever favours a place, such as a warm cache, favours no side.
 */
static void order_sides(const struct loop *loop, const struct job *job, uint64_t turn,
                        size_t order[MAX_SIDES])
{
	const size_t count = loop->sides;
	uint64_t seed =
	    loop->seed ^ (uint64_t)hash_of(job->names.at[0]) << 32 ^ turn / count;
	size_t shuffle[MAX_SIDES] = {0};

	for (size_t i = 0; i < count; i++) {
		const size_t other = (size_t)random_below(&seed, i + 1);

		shuffle[i] = shuffle[other];
		shuffle[other] = i;
	}
	for (size_t i = 0; i < count; i++)
		order[i] = shuffle[(i + turn) % count];
}

static void enter_round(const struct loop *loop, struct history *history, uint32_t round)
{
	for (size_t i = 0; i < loop->sides && round != history->round; i++) {
		struct executor *executor = loop->records[i].side->executor;

		if (executor->end_round)
			executor->end_round(executor);
	}
	history->round = round;
}

static void record_neighbour(const struct loop *loop, struct history *history)
{
	if (history->told_of_neighbour || !has_had_neighbour())
		return;
	history->told_of_neighbour = true;
	for (size_t i = 0; i < loop->sides; i++)
		fputs("env concurrent yes\n", loop->records[i].writer.lines);
}

/* All sides get the same job and round, as the verdict pairs their values by round. */
static bool take_turn(const struct loop *loop, struct history *history,
                      struct pace_turn turn)
{
	const bool concurrent = loop->records->side->executor->concurrent;
	const size_t at_once = concurrent ? loop->sides : 1;
	size_t order[MAX_SIDES] = {0};
	bool going = true;

	enter_round(loop, history, turn.round);
	order_sides(loop, turn.job, count_turn(history, turn.job), order);
	for (size_t first = 0; going && first < loop->sides; first += at_once) {
		for (size_t i = first; i < first + at_once; i++)
			record_start(&loop->records[order[i]], turn.job, turn.round);
		for (size_t i = first; i < first + at_once; i++)
			going &= record_finish(&loop->records[order[i]]);
	}
	if (!concurrent)
		record_neighbour(loop, history);
	return going;
}

static bool needs_more(const struct loop *loop)
{
	const struct jobs jobs = loop->undecided ? loop->undecided() : (struct jobs){0};

	return jobs.count && extend_pace(loop->pace, jobs);
}

bool run_loop(const struct loop *loop)
{
	struct history history = {.round = 1};
	bool going = true;

	do
		for (struct pace_turn turn; going && next_paced_turn(loop->pace, &turn);)
			going = take_turn(loop, &history, turn);
	while (going && needs_more(loop));
	dictionary_free(&history.jobs);
	free(history.turns);
	return going && !stop_signal;
}
