/* Percentiles of any number of values in fixed memory, each within 1%. */
#ifndef STATS_HISTOGRAM_H
#define STATS_HISTOGRAM_H

#include <stdint.h>

/* Each power of two has 64 buckets. Values from 2^44 (5 hours in ns) share the last. */
enum { HISTOGRAM_STEPS = 64, HISTOGRAM_BUCKETS = 39 * HISTOGRAM_STEPS };

/* All zeros is empty. */
struct histogram {
	uint64_t count, sum, min, max;
	uint64_t buckets[HISTOGRAM_BUCKETS];
};

void histogram_add(struct histogram *histogram, uint64_t value);
void histogram_merge(struct histogram *into, const struct histogram *other);

/* The least value that this share of them does not exceed. */
double histogram_quantile(const struct histogram *histogram, double share);

#endif
