#include "stats/histogram.h"

#include <math.h>

#include "base/base.h"

static size_t bucket_of(uint64_t value)
{
	const uint64_t shift = 57 - (uint64_t)__builtin_clzll(value | HISTOGRAM_STEPS);

	return min_u64(shift * HISTOGRAM_STEPS + (value >> shift), HISTOGRAM_BUCKETS - 1);
}

static double middle_of(size_t bucket)
{
	const size_t shift = bucket < HISTOGRAM_STEPS ? 0 : bucket / HISTOGRAM_STEPS - 1;

	return ldexp((double)(bucket - shift * HISTOGRAM_STEPS) + 0.5, (int)shift) - 0.5;
}

void histogram_add(struct histogram *histogram, uint64_t value)
{
	histogram->min = histogram->count++ ? min_u64(histogram->min, value) : value;
	histogram->max = max_u64(histogram->max, value);
	histogram->sum += value;
	histogram->buckets[bucket_of(value)]++;
}

void histogram_merge(struct histogram *into, const struct histogram *other)
{
	if (!other->count)
		return;
	into->min = into->count ? min_u64(into->min, other->min) : other->min;
	into->max = max_u64(into->max, other->max);
	into->count += other->count;
	into->sum += other->sum;
	for (size_t i = 0; i < HISTOGRAM_BUCKETS; i++)
		into->buckets[i] += other->buckets[i];
}

double histogram_quantile(const struct histogram *histogram, double share)
{
	const double rank = fmax(ceil(share * (double)histogram->count - 1e-9), 1);
	uint64_t seen = histogram->buckets[0];
	size_t bucket = 0;

	while ((double)seen < rank && bucket + 1 < HISTOGRAM_BUCKETS)
		seen += histogram->buckets[++bucket];
	return fmin(fmax(middle_of(bucket), (double)histogram->min),
	            (double)histogram->max);
}
