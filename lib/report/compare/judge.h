/* What one comparison knows of its two sides, and of the machine beneath them. */
#ifndef REPORT_COMPARE_JUDGE_H
#define REPORT_COMPARE_JUDGE_H

#include "report/compare/compare.h"
#include "report/compare/evidence.h"

/* The first look takes all values, the second those at one CPU speed. */
enum look { ALL_VALUES, LIKE_WITH_LIKE, LOOKS };

struct drift {
	double least, most; /* among the controls */
	bool known;
};

struct judge {
	const struct results *results;
	struct side sides[2];
	uint32_t *partners;
	struct band band;
	int looks;
	struct drift drift[LOOKS];
	double risk[2]; /* for each look at a detail row, and at a headline */
	double threshold;
	bool small_counts; /* a sure change within the threshold is still reported */
};

struct evidence weigh(const struct judge *judge, uint32_t metric, enum look look);

/* Reads the controls and busy marks, before any row is judged. */
void read_machine(struct judge *judge, struct comparison *comparison);

/* The change, as a logarithm, that such drift could explain. */
double allowance_for(struct drift drift);

#endif
