#include "report/plot/scale.h"

#include <math.h>

/* Beyond this, margins and ratios could overflow. */
#define FARTHEST 1e100

void scale_include(struct scale *scale, double number)
{
	number = fmin(fmax(number, 1 / FARTHEST), FARTHEST);
	scale->low = scale->low > 0 ? fmin(scale->low, number) : number;
	scale->high = fmax(scale->high, number);
}

void scale_widen(struct scale *scale, double least_ratio)
{
	const double ratio = scale->high / scale->low;
	const double margin = fmax(pow(ratio, 0.05), sqrt(least_ratio / ratio));

	scale->low /= margin;
	scale->high *= margin;
}

double scale_place(const struct scale *scale, double number)
{
	const double share = log(number / scale->low) / log(scale->high / scale->low);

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
	const double decades = log10(scale->high / scale->low);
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
