/* Takes a copy's figures, refuses the impossible, and puts the copies' together. */
#ifndef PROBE_FIGURES_H
#define PROBE_FIGURES_H

#include "probe/request.h"

enum { MAX_FIGURES = 32, FIGURE_TEXT = 160 };

enum { OWN_COUNTERS = 6, MAX_COUNTERS = OWN_COUNTERS + OS_EVENTS + OS_ACTIVITIES + 1 };

/* Names are constants, so they mean the same to the supervisor. */
struct counter {
	const char *name;
	double count;
};

struct span_use {
	struct counter counters[MAX_COUNTERS]; /* for each unit; the last has no name */
	double units; /* operations or bytes; 0 if the case does not say */
};

struct result {
	atomic_int done, peer_placed;
	int count;
	double control_ns; /* a step of the control loop, between the batches */
	int cpu, peer_cpu; /* where all its work is; cpu is -1 if that is not known */
	double distance;   /* between its CPUs, or 0: see cpu_distance */
	uint64_t work;     /* the operations that were timed, or 0 */
	bool busy, paged, stopped;
	bool watched;    /* readings were taken */
	char facts[512]; /* env lines */
	/* Their texts are never NULL, except `missing`, and lie in this shared memory. */
	struct figure metrics[MAX_FIGURES];
	char texts[3 * MAX_FIGURES][FIGURE_TEXT];
	size_t used; /* of those */
	struct span_use use;
};

/* A bandwidth's costs are given for each MB, and others for each operation. */
static inline double units_in(const struct figure *figure)
{
	return figure->unit == BANDWIDTH ? 1e6 : 1;
}

/* Of a figure in a result: its value is only an upper bound. */
static inline bool is_bound(const struct figure *figure)
{
	return figure->resolution > 0;
}

/* The time of one of so many units, or their rate. */
double in_unit(enum probe_unit unit, double ns, double units);

/* A case's own figure, from its tally as timed and as its finish left it. */
struct figure own_figure(const struct tally *timed, const struct tally *finished,
                         enum probe_unit unit, double units_per_op);

void add_figure(struct result *result, struct figure figure);
void combine_copies(struct result *copies, int count);

/* Adds the total rate, and the efficiency against the fewest copies before. */
void add_scaling(const struct point *point, struct result *result);

#endif
