#include "report/plot/scale.h"

#include <math.h>

/* Beyond this, margins and ratios could overflow. */
#define FARTHEST 1e100

struct scale empty_scale(double start, double end)
{
	return (struct scale){start, end, INFINITY, -INFINITY};
}

void scale_include(struct scale *scale, double number)
{
	if (isnan(number))
		return;
	number =
	    fabs(number) < 1 / FARTHEST ? 0 : fmin(fmax(number, -FARTHEST), FARTHEST);
	scale->low = fmin(scale->low, number);
	scale->high = fmax(scale->high, number);
}

bool is_logarithmic(const struct scale *scale)
{
	return scale->low > 0;
}

void scale_widen(struct scale *scale, double least_ratio)
{
	if (!is_logarithmic(scale)) {
		const double width = scale->high - scale->low;

		scale->low -= scale->low < 0 ? width / 20 : 0;
		scale->high += width > 0 ? width / 20 : 1;
		return;
	}
	const double ratio = scale->high / scale->low;
	const double margin = fmax(pow(ratio, 0.05), sqrt(least_ratio / ratio));

	scale->low /= margin;
	scale->high *= margin;
}

double scale_place(const struct scale *scale, double number)
{
	const double share =
	    is_logarithmic(scale)
	        ? log(number / scale->low) / log(scale->high / scale->low)
	        : (number - scale->low) / (scale->high - scale->low);

	return scale->start + (scale->end - scale->start) * fmin(fmax(share, 0), 1);
}

static size_t even_ticks(const struct scale *scale, double ticks[MAX_TICKS])
{
	const double least = (scale->high - scale->low) / 7;
	const double power = pow(10, floor(log10(least)));
	const double step = power * (least > 5 * power ? 10 : least > 2 * power ? 5 : 2);
	size_t count = 0;

	for (int i = (int)ceil(scale->low / step);
	     i * step <= scale->high && count < MAX_TICKS; i++)
		ticks[count++] = i * step;
	return count;
}

size_t scale_ticks(const struct scale *scale, double ticks[MAX_TICKS])
{
	static const double digits[] = {1, 2, 5};
	const double decades =
	    is_logarithmic(scale) ? log10(scale->high / scale->low) : 0;
	const int stride = 1 + (int)(decades / 8);
	size_t count = 0;

	if (decades < 1)
		return even_ticks(scale, ticks);
	for (int power = (int)floor(log10(scale->low)); pow(10, power) <= scale->high;
	     power += stride)
		for (size_t i = 0; i < (decades < 3.5 ? COUNT(digits) : 1); i++) {
			const double tick = digits[i] * pow(10, power);

			if (tick >= scale->low && tick <= scale->high &&
			    count < MAX_TICKS)
				ticks[count++] = tick;
		}
	return count;
}
