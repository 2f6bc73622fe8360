#include "stats/student.h"

#include <math.h>

#include "stats/stats.h"

static double nonzero(double x)
{
	return fabs(x) < 1e-300 ? 1e-300 : x;
}

/* The regularised incomplete beta function (DLMF 8.17.22), for x below its mean. */
static double beta_below(double x, double a, double b)
{
	double fraction = 1, upper = 1, lower = 0;

	for (int i = 1; i < 2000; i++) {
		const double m = floor(i / 2.0);
		const double term = x * (i % 2 ? -(a + m) * (a + b + m) : m * (b - m)) /
		                    ((a + i - 1) * (a + i));

		lower = 1 / nonzero(1 + term * lower);
		upper = nonzero(1 + term / upper);
		fraction *= upper * lower;
		if (fabs(upper * lower - 1) < 1e-14)
			break;
	}
	return exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x)) /
	       (a * fraction);
}

double student_p(double t, double freedom)
{
	const double a = freedom / 2, x = freedom / (freedom + t * t);

	if (x <= 0 || x >= 1)
		return x;
	return x < (a + 1) / (a + 2.5) ? beta_below(x, a, 0.5)
	                               : 1 - beta_below(1 - x, 0.5, a);
}

/* Newton's method on the logarithm of the chance, which is concave in that of t. */
double student_t(double p, double freedom)
{
	freedom = fmax(freedom, 1);
	const double peak = exp(lgamma((freedom + 1) / 2) - lgamma(freedom / 2)) /
	                    sqrt(freedom * acos(-1));
	double t = 3, step = 1;

	for (int i = 0; i < 100 && fabs(step) > 1e-6; i++) {
		const double chance = student_p(t, freedom),
		             density =
		                 peak * pow(1 + t * t / freedom, -(freedom + 1) / 2);

		step = log(chance / p) * chance / (2 * density * t);
		t *= exp(fmin(step, 1));
	}
	return t;
}

struct mean trimmed_mean(double *numbers, size_t count, size_t cut)
{
	const double kept = (double)(count - 2 * cut);
	double sum = 0, squares = 0;

	sort_numbers(numbers, count);
	if (count == 1)
		return (struct mean){numbers[0], 0, 0};
	const double least = numbers[cut], most = numbers[count - 1 - cut];

	for (size_t i = cut; i < count - cut; i++)
		sum += numbers[i];
	/* For the variance, those left out count as the nearest that was kept. */
	const double centre = (sum + (double)cut * (least + most)) / (double)count;

	for (size_t i = 0; i < count; i++) {
		const double distance = fmin(fmax(numbers[i], least), most) - centre;

		squares += distance * distance;
	}
	return (struct mean){sum / kept, squares / (kept * (kept - 1)), kept - 1};
}

double mean_p(struct mean mean)
{
	if (mean.variance <= 0)
		return mean.value == 0;
	return student_p(mean.value / sqrt(mean.variance), mean.freedom);
}
