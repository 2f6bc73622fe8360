/* Order statistics. They assume no distribution, since timings follow none. */
#ifndef STATS_STATS_H
#define STATS_STATS_H

#include <stddef.h>

/* With fewer values, not even their range holds the median 19 times in 20. */
#define FEWEST_FOR_INTERVAL 6

struct interval {
	double low, high;
};

void sort_numbers(double *numbers, size_t count);

/* Sorts them too. There is at least one. */
double sort_for_median(double *numbers, size_t count);

/* The rest take at least one number, in rising order. */

/* Interpolates between neighbours, as R and NumPy do. share is from 0 to 1. */
double sorted_quantile(const double *sorted, size_t count, double share);
double sorted_median(const double *sorted, size_t count);

/*
 * The two ranks that hold the true quantile with a chance of at least 95%, or with too
 * few numbers the ends of their range.
 */
struct interval sorted_quantile_interval(const double *sorted, size_t count,
                                         double share);
struct interval sorted_median_interval(const double *sorted, size_t count);

#endif
