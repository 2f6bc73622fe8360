/*
 * When was the core ours alone? A reading is the time of a loop that a busy
 * sibling thread slows, over that of one which only follows the clock. Its
 * floor depends on the CPU and the compiler, so it has to be learnt.
 */
#ifndef STATS_CALM_H
#define STATS_CALM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Readings in a row. Shorter stretches still carry the neighbour's effects. */
enum { CALM_STRETCH = 10 };

/* A figure over one process's undisturbed batches. */
struct calm {
	double value; /* 0 if there were too few */
	double mhz;   /* the clock speed beside them */
	double
	    level; /* their mean reading: the run's floor, unless they only seemed calm */
	uint32_t batches;
};

/* Marks the readings that lie in steady stretches at the lowest level found. */
void find_calm(const double *readings, size_t count, bool *calm);

/* The lowest level that several processes found; 0 if there is none. */
double calm_floor(const double *sorted, size_t count);

bool is_calm_reading(double reading, double level);
bool is_same_level(double a, double b);

#endif
