/* Student's t, and Yuen's trimmed means, with which it withstands outliers. */
#ifndef STATS_STUDENT_H
#define STATS_STUDENT_H

#include <stddef.h>

/* An estimate, the square of its standard error, and that one's degrees of freedom. */
struct mean {
	double value, variance, freedom;
};

/* The chance of lying farther from 0 than t, on either side. */
double student_p(double t, double freedom);

/* The t that has this two-sided chance. */
double student_t(double p, double freedom);

/* Sorts the numbers, and leaves out cut at each end. One alone has no freedom. */
struct mean trimmed_mean(double *numbers, size_t count, size_t cut);

/* The two-sided chance of such a value if the truth is 0. */
double mean_p(struct mean mean);

#endif
