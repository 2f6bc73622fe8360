/*
 * The verdict on one row: values in; a change, an interval and a verdict out. It is a
 * pure function, and every command that judges calls it. scripts/METHOD explains it.
 */
#ifndef STATS_VERDICT_H
#define STATS_VERDICT_H

#include <stdbool.h>
#include <stdint.h>

#include "stats/stats.h"

enum verdict {
	VERDICT_WORSE,
	VERDICT_BETTER,
	VERDICT_SAME,
	VERDICT_UNCLEAR,
	VERDICT_UNTESTED,
	VERDICT_MISSING,
	VERDICT_FAILED,
	VERDICTS
};

/* What one process measured. */
struct observation {
	double value; /* 0 or more */
	double work;  /* its weight in the total; above 0 */
	double error; /* as a share, if it stands for a whole run; else 0 */
	uint32_t run, round;
};

/* One side. Each run's observations are together, in rising rounds. */
struct sample {
	struct observation *at;
	size_t count;
};

/* What can move a value when nothing has changed. */
enum noise {
	NOISE_OF_COUNTS,  /* no clock is involved */
	NOISE_OF_CORE,    /* times from moments when the core was undisturbed */
	NOISE_OF_MACHINE, /* any other time or rate */
};

/* All but the threshold and the risk may be 0. */
struct question {
	double threshold; /* a share */
	double risk;      /* of a false alarm, for this row */
	bool higher_is_better;
	bool paired; /* equal runs and rounds of the two sides were measured together */
	enum noise noise;
	double quantile; /* of a run's values, which gives its figure; 0 is the median */
	double spread;   /* of a round, as the controls would have it, as a logarithm */
	double drift;    /* the change that the machine could explain, likewise */
	double resolution; /* a smaller difference is none, however small the values */
};

struct judgement {
	enum verdict verdict;   /* worse, better, same, unclear or untested */
	double figures[2];      /* base, new */
	struct interval bounds; /* of the change, at 95%; NAN if there are none */
	double reach;  /* the least loss that would have been called worse, as a share */
	bool by_total; /* all time over all work, as typical rounds would have misled */
};

/* Each side has at least one observation. */
struct judgement find_verdict(struct sample base, struct sample new,
                              struct question asked);

/* As a share; infinite from 0. */
double change_between(double base, double new);

/* The usual spread within a run, as a logarithm. The values are above 0. */
double spread_of_rounds(struct sample sample);

#endif
