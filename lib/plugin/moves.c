#include "plugin/moves.h"

#include <stdlib.h>

#include "plugin/names.h"

enum {
	MOST_ACCESSES = 1 << 24,
	/* Memory that one copy freed and the other then got seems to move a few times. */
	FEWEST_MOVES = 8,
};

static struct trace {
	struct access *at;
	size_t count;
} traces[2];
static uint32_t last_line;

void clear_accesses(void)
{
	for (struct trace *trace = traces; trace < traces + 2; trace++) {
		free(trace->at);
		*trace = (struct trace){0};
	}
}

void add_access(unsigned copy, struct access access)
{
	if (traces[copy].count < MOST_ACCESSES)
		*PUSH(traces[copy].at, traces[copy].count) = access;
	if (access.line > last_line)
		last_line = access.line;
}

bool are_both_traced(void)
{
	return traces[0].count && traces[1].count &&
	       max_u64(traces[0].count, traces[1].count) < MOST_ACCESSES;
}

/* The accesses that use a line after the other copy wrote it. */
static struct trace replay(uint64_t turns)
{
	uint8_t *stale_for = allocate((size_t)last_line + 1, 1); /* a bit for each copy */
	struct trace moves = {0};
	size_t next[2] = {0};

	for (uint64_t turn = 0; turn < 2 * turns; turn++) {
		const unsigned copy = turn % 2, own = 1U << copy, other = 3 - own;
		const size_t end = traces[copy].count * (turn / 2 + 1) / turns;

		while (next[copy] < end) {
			const struct access *access = &traces[copy].at[next[copy]++];
			uint8_t *stale = &stale_for[access->line];

			if (*stale == own)
				*PUSH(moves.at, moves.count) = *access;
			*stale = access->stores ? other : *stale & other;
		}
	}
	free(stale_for);
	return moves;
}

struct profile profile_of_moves(double operations)
{
	const struct trace moves = replay(max_u64((uint64_t)(operations + 0.5), 1));
	uint32_t *of_line = allocate((size_t)last_line + 1, sizeof *of_line);
	struct profile profile = {0};

	for (size_t i = 0; i < moves.count; i++)
		of_line[moves.at[i].line]++;
	for (size_t i = 0; i < moves.count; i++)
		if (of_line[moves.at[i].line] >= FEWEST_MOVES)
			add_to_profile(&profile, moves.at[i].block,
			               symbol_at(moves.at[i].address), 0.5 / operations);
	free(of_line);
	free(moves.at);
	return profile;
}
