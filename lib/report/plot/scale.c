/* An axis, and its ticks. */
#include "report/plot/page.h"

/* Beyond this, margins and ratios could overflow. */
#define FARTHEST 1e100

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

const char *scale_note(const struct scale *scale)
{
	return is_logarithmic(scale) ? " (log scale)" : "";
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

double next_tick(const struct scale *scale, double last, double share)
{
	const double from = fmax(last, scale->low);
	const double gap = is_logarithmic(scale)
	                       ? from * (pow(scale->high / scale->low, share) - 1)
	                       : (scale->high - scale->low) * share;
	const double power = pow(10, floor(log10(gap)));
	const double step = power * (gap > 5 * power ? 10 : gap > 2 * power ? 5 : 2);

	/* Adding 0 makes a plain zero of a negative one. */
	return step * ceil((last < scale->low ? from : from + gap) / step) + 0;
}
