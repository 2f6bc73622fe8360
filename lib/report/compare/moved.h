/* Which counters and which functions changed with a row, beyond their own noise. */
#ifndef REPORT_COMPARE_MOVED_H
#define REPORT_COMPARE_MOVED_H

#include "judge/comparison.h"

enum { MOST_COUNTERS = 3, MOST_FUNCTIONS = 5 };

/* A row as the cost of a unit, on both sides. */
struct costs {
	const struct results *results;
	uint32_t metric, configs[2];
	double ns[2], error; /* the standard error of their difference */
	double threshold;
};

struct moved {
	const char *name;
	double sides[2]; /* 0 for a function that was not seen there */
	double weight;   /* the heaviest come first */
	bool kernel;
};

struct moves {
	struct moved at[MOST_FUNCTIONS];
	size_t count;
	bool known; /* both sides have counters, or a profile */
};

/* Keeps the `most` heaviest. */
static inline void add_move(struct moves *moves, struct moved moved, size_t most)
{
	size_t place = moves->count;

	moves->count += moves->count < most;
	for (; place && moves->at[place - 1].weight < moved.weight; place--)
		if (place < most)
			moves->at[place] = moves->at[place - 1];
	if (place < most)
		moves->at[place] = moved;
}

struct moves moved_counters(const struct costs *costs);
struct moves moved_functions(const struct costs *costs);

#endif
