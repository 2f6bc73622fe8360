#include "probe/sampler.h"

#include <math.h>

#include "stats/stats.h"

/* More operations than any machine does in a batch: the work was optimised away. */
#define MAX_OPS (UINT64_C(1) << 40)

static uint64_t time_ops(struct sampler *sampler, uint64_t n)
{
	*sampler->paused_ns = 0;

	const uint64_t start = sampler->clock();

	sampler->run(n);

	const uint64_t elapsed = sampler->clock() - start;

	sampler->all_ops += n;
	sampler->op_ns = (double)max_u64(elapsed, 1) / (double)n;
	return elapsed - min_u64(*sampler->paused_ns, elapsed);
}

uint64_t sampler_batch(struct sampler *sampler)
{
	const uint64_t ns = time_ops(sampler, sampler->n);
	const double n = (double)sampler->n;
	/* Bounded both ways: one stall or one clock tick must not throw the size. */
	const double next =
	    fmin(fmax((double)sampler->batch_ns / sampler->op_ns, n / 2), 10 * n);

	sampler->n = min_u64(max_u64((uint64_t)(next + 0.5), 1), MAX_OPS);
	return ns;
}

void sampler_warm_up(struct sampler *sampler, uint64_t warm_up_ns)
{
	const uint64_t start = sampler->clock();
	uint64_t before;

	do {
		before = sampler->n;
		sampler_batch(sampler);
		probe_alive();
	} while (sampler->n < MAX_OPS &&
	         (sampler->n > 4 * before || sampler->clock() - start < warm_up_ns));
}

static struct tally plain_batch(struct sampler *sampler)
{
	struct tally batch = {.ops = sampler->n};

	batch.ns = (double)sampler_batch(sampler);
	sampler->between();
	return batch;
}

/* Short batches keep one size, so that a slow one cannot sway which others count. */
static struct tally watched_batch(struct sampler *sampler, uint64_t n)
{
	const uint64_t start = sampler->clock();
	struct tally batch = {0};

	for (bool last = false; !last && !watch_is_full(sampler->watch);) {
		uint64_t ns = time_ops(sampler, n);

		last = sampler->clock() - start >= sampler->batch_ns;
		if (last)
			ns += sampler->between();
		batch.ns += watch_batch(sampler->watch, (double)ns);
		batch.ops += n;
	}
	return batch;
}

/* Starting a batch costs something, and more after a visit to a peer's core. */
static uint64_t short_batch_ops(const struct sampler *sampler)
{
	const bool moves = sampler->watch && sampler->watch->move;
	const double ns =
	    fmax(SHORT_BATCH_NS, moves ? INFINITY : CALM_STRETCH * sampler->op_ns);

	return (uint64_t)fmax(fmin(ns, CALM_STRETCH * SHORT_BATCH_NS) / sampler->op_ns,
	                      1);
}

struct tally sampler_sample(struct sampler *sampler)
{
	const uint64_t start = sampler->clock();
	const uint64_t short_n = short_batch_ops(sampler);
	const bool watched = sampler->watch && sampler->op_ns <= LONGEST_WATCHED_NS;
	double per_op[MAX_SAMPLES];
	struct tally tally = {0};
	size_t count = 0;

	if (watched)
		watch_begin(sampler->watch, sampler->op_ns * (double)short_n);
	do {
		if (sampler->n == MAX_OPS)
			return (struct tally){0};

		const struct tally batch =
		    watched ? watched_batch(sampler, short_n) : plain_batch(sampler);

		tally.ns += batch.ns;
		tally.ops += batch.ops;
		per_op[count++] = batch.ns / (double)batch.ops;
	} while (!(watched && watch_is_full(sampler->watch)) &&
	         (count < sampler->min_batches ||
	          (count < sampler->max_batches &&
	           sampler->clock() - start < sampler->span_ns)));
	if (watched) {
		tally.calm = watch_result(sampler->watch);
		tally.calm.value /= (double)short_n;
	}
	sort_numbers(per_op, count);
	if (count > 1 && tally.ns > 0)
		tally.spread = (sorted_quantile(per_op, count, 0.75) -
		                sorted_quantile(per_op, count, 0.25)) /
		               2 / (tally.ns / (double)tally.ops);
	return tally;
}
