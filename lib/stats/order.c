/* Quantiles, and the sign test's interval for one. */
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

double sort_for_median(double *numbers, size_t count)
{
	sort_numbers(numbers, count);
	return sorted_median(numbers, count);
}

/* How many numbers lie below a quantile is binomial. Logs keep tiny chances alive. */
static size_t surely_below(size_t count, double share)
{
	double log_chance = (double)count * log1p(-share), tail = exp(log_chance);
	size_t below = 0;

	while (below + 1 < count) {
		log_chance += log((double)(count - below) / (double)(below + 1) * share /
		                  (1 - share));
		tail += exp(log_chance);
		if (tail > 0.025)
			break;
		below++;
	}
	return below;
}

struct interval sorted_quantile_interval(const double *sorted, size_t count, double share)
{
	return (struct interval){sorted[surely_below(count, share)],
	                         sorted[count - 1 - surely_below(count, 1 - share)]};
}

struct interval sorted_median_interval(const double *sorted, size_t count)
{
	return sorted_quantile_interval(sorted, count, 0.5);
}
