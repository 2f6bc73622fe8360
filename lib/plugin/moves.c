#include "plugin/moves.h"

#include <stdlib.h>

#include "base/symbols.h"
#include "plugin/programs.h"

enum {
	MOST_ACCESSES = 1 << 24,
	/*
	 * Each way. The copies run the same code, so a line that moves only one way, or
	 * seldom, is an accident of where the allocator put things.
	 */
	FEWEST_MOVES = 4,
};

static struct trace {
	struct access *at;
	size_t count;
	/* Where a turn may end: in user code, not within a call or fault. */
	size_t *breaks;
	size_t break_count;
	size_t *ends; /* of its operations, in breaks */
	size_t operations;
} traces[2];
static uint32_t last_line;

void clear_accesses(void)
{
	for (struct trace *trace = traces; trace < traces + 2; trace++) {
		free(trace->at);
		free(trace->breaks);
		free(trace->ends);
		*trace = (struct trace){0};
	}
}

void end_operation(unsigned copy)
{
	struct trace *trace = &traces[copy];

	*PUSH(trace->breaks, trace->break_count) = trace->count;
	*PUSH(trace->ends, trace->operations) = trace->break_count;
}

void add_access(unsigned copy, struct access access)
{
	struct trace *trace = &traces[copy];

	if (trace->count == MOST_ACCESSES)
		return;
	if (!is_kernel(access.block->address))
		*PUSH(trace->breaks, trace->break_count) = trace->count;
	*PUSH(trace->at, trace->count) = access;
	if (access.line > last_line)
		last_line = access.line;
}

bool are_both_traced(void)
{
	return traces[0].count && traces[0].operations &&
	       traces[0].operations == traces[1].operations &&
	       max_u64(traces[0].count, traces[1].count) < MOST_ACCESSES;
}

/* An operation's breaks are shared equally among its turns. */
static size_t end_of_turn(const struct trace *trace, uint64_t turn, uint64_t turns_each)
{
	const size_t operation = turn / turns_each;
	const size_t start = operation ? trace->ends[operation - 1] : 0;
	const size_t passed = start + (trace->ends[operation] - start) *
	                                  (turn % turns_each + 1) / turns_each;

	return passed ? trace->breaks[passed - 1] : 0;
}

/* Each copy's accesses that use a line after the other wrote it. */
static void replay(uint64_t turns_each, struct trace moves[2])
{
	uint8_t *stale_for = allocate((size_t)last_line + 1, 1); /* a bit for each copy */
	size_t next[2] = {0};

	for (uint64_t turn = 0; turn < 2 * turns_each * traces->operations; turn++) {
		const unsigned copy = turn % 2, own = 1U << copy, other = 3 - own;
		const size_t end = end_of_turn(&traces[copy], turn / 2, turns_each);

		while (next[copy] < end) {
			const struct access *access = &traces[copy].at[next[copy]++];
			uint8_t *stale = &stale_for[access->line];

			if (*stale == own)
				*PUSH(moves[copy].at, moves[copy].count) = *access;
			*stale = access->stores ? other : *stale & other;
		}
	}
	free(stale_for);
}

struct profile profile_of_moves(double units_each)
{
	const double share = 0.5 / (units_each * (double)traces->operations);
	uint32_t(*of_line)[2] = allocate((size_t)last_line + 1, sizeof *of_line);
	struct trace moves[2] = {0};
	struct profile profile = {0};

	replay(max_u64((uint64_t)(units_each + 0.5), 1), moves);
	for (int copy = 0; copy < 2; copy++)
		for (size_t i = 0; i < moves[copy].count; i++)
			of_line[moves[copy].at[i].line][copy]++;
	for (int copy = 0; copy < 2; copy++) {
		for (size_t i = 0; i < moves[copy].count; i++) {
			const struct access *move = &moves[copy].at[i];

			if (min_u64(of_line[move->line][0], of_line[move->line][1]) >=
			    FEWEST_MOVES)
				add_to_profile(&profile, move->block,
				               symbol_at(move->address), share);
		}
		free(moves[copy].at);
	}
	free(of_line);
	return profile;
}
