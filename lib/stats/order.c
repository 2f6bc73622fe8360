/* Quantiles, and the sign test's interval for a median. */
#include "stats/stats.h"

#include <math.h>
#include <stdlib.h>

static int rising(const void *left, const void *right)
{
	const double a = *(const double *)left, b = *(const double *)right;

	return (a > b) - (a < b);
}

void sort_numbers(double *numbers, size_t count)
{
	if (count > 1)
		qsort(numbers, count, sizeof *numbers, rising);
}

double sorted_quantile(const double *sorted, size_t count, double share)
{
	const double place = share * (double)(count - 1);
	const size_t below = (size_t)place;

	if (below + 1 >= count)
		return sorted[count - 1];
	return sorted[below] +
	       (place - (double)below) * (sorted[below + 1] - sorted[below]);
}

double sorted_median(const double *sorted, size_t count)
{
	return sorted_quantile(sorted, count, 0.5);
}

struct interval sorted_median_interval(const double *sorted, size_t count)
{
	/* The number of values below the median is binomial. Logs keep 2^-count alive. */
	double log_chance = -(double)count * log(2), tail = exp(log_chance);
	size_t dropped = 0;

	while (dropped + 1 < count) {
		log_chance += log((double)(count - dropped) / (double)(dropped + 1));
		tail += exp(log_chance);
		if (tail > 0.025)
			break;
		dropped++;
	}
	return (struct interval){sorted[dropped], sorted[count - 1 - dropped]};
}
