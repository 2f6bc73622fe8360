#include "stats/calm.h"

#include <math.h>

#include "stats/stats.h"

/* One reading scatters by this much; a busy sibling adds more. */
#define READING_TOLERANCE 0.03
/* The mean of a stretch scatters less. */
#define LEVEL_TOLERANCE 0.015

enum { WITNESSES = 3 };

bool is_calm_reading(double reading, double level)
{
	return fabs(reading - level) < READING_TOLERANCE * level;
}

bool is_same_level(double a, double b)
{
	return fabs(a - b) < LEVEL_TOLERANCE * b;
}

/* The mean of the stretch that starts here, or infinity if it is not steady. */
static double steady_level(const double *readings)
{
	double mean = 0;

	for (size_t i = 0; i < CALM_STRETCH; i++)
		mean += readings[i] / CALM_STRETCH;
	for (size_t i = 0; i < CALM_STRETCH; i++)
		if (!is_calm_reading(readings[i], mean))
			return INFINITY;
	return mean;
}

void find_calm(const double *readings, size_t count, bool *calm)
{
	double level = INFINITY;

	for (size_t i = 0; i + CALM_STRETCH <= count; i++)
		level = fmin(level, steady_level(readings + i));
	for (size_t start = 0, end = 0; start < count; start = ++end) {
		while (end < count && is_calm_reading(readings[end], level))
			end++;
		for (size_t i = start; i <= end && i < count; i++)
			calm[i] = i < end && end - start >= CALM_STRETCH;
	}
}

double calm_floor(const double *sorted, size_t count)
{
	const size_t wanted = count < WITNESSES ? count : WITNESSES;
	size_t first = 0, end = 0;

	while (count && first + wanted <= count &&
	       !is_same_level(sorted[first + wanted - 1], sorted[first]))
		first++;
	if (!count || first + wanted > count)
		return 0;
	/* The lowest few are the edge of their cluster, and the floor is its middle. */
	for (end = first; end < count && is_calm_reading(sorted[end], sorted[first]);)
		end++;
	return sorted_median(sorted + first, end - first);
}
