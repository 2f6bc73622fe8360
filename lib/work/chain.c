#include "work/memory.h"

#include <math.h>

uint64_t typed_line;

static struct chain chain;
static void *at;
static uint64_t steps_taken;

void *chain_link(uint64_t steps)
{
	const uint64_t place = steps < chain.links ? steps : steps % chain.links;
	const uint64_t slot =
	    chain.in_order ? chain.links - 1 - place : shuffled(place, chain.links);

	return chain.base + slot * chain.spacing +
	       (slot * chain.skew & (chain.spacing - 1));
}

void chain_build(struct chain shape)
{
	PROVE(shape.links, "the chain has no links");
	chain = shape;
	steps_taken = 0;

	void **link = at = chain_link(0);

	for (uint64_t i = 1; i <= chain.links; i++) {
		link = *link = chain_link(i);
		if (i % 65536 == 0)
			probe_alive();
	}
}

void chain_follow(uint64_t steps)
{
	void *link = at;

	steps_taken += steps;
#pragma GCC unroll 8
	for (uint64_t i = 0; i < steps; i++)
		link = *(void *volatile *)link;
	at = link;
}

void chain_check(void)
{
	PROVE(at == chain_link(steps_taken), "the chain did not end where it should");
}

double chain_latency(struct chain shape)
{
	chain_build(shape);
	chain_follow(min_u64(2 * chain.links, 32768));

	/* 25 us is long for the clock, and short enough for a neighbour's pauses. */
	const uint64_t first_try = 4096 + min_u64(20 * clock_step_ns(), 65536);
	const double guess = best_ns(chain_follow, first_try, 1),
	             steps = fmax(25000 / guess, 2048);
	const double latency =
	    best_ns(chain_follow, (uint64_t)steps, (int)fmax(2e6 / (steps * guess), 8));

	chain_check();
	return latency;
}

double load_latency(char *buffer, uint64_t size)
{
	return chain_latency(
	    (struct chain){buffer, size / line_size(), .spacing = line_size()});
}

/* Each slot is visited twice: at this distance from its start, then at its start. */
static double pair_latency(struct chain shape, uint64_t distance)
{
	chain_build(shape);
	for (uint64_t i = 0; i < chain.links; i++) {
		void **start = chain_link(i);

		*(void **)((char *)start + distance) = start;
		*start = (char *)chain_link(i + 1) + distance;
	}
	return best_ns(chain_follow, 32768, 6);
}

uint64_t measure_line(void)
{
	/* So few cache sets hold these slots that every first visit misses. */
	enum { SPACING = 1024, SLOTS = 256, DISTANCES = 7, NEAREST = 8 };
	const struct chain shape = {touched_buffer(SLOTS * SPACING, NORMAL_PAGES), SLOTS,
	                            .spacing = SPACING};
	double latency[DISTANCES];

	for (int pass = 0; pass < 3; pass++)
		for (int i = 0; i < DISTANCES; i++) {
			const double ns = pair_latency(shape, NEAREST << i);

			latency[i] = pass ? fmin(latency[i], ns) : ns;
		}
	for (int i = 1; i < DISTANCES; i++)
		if (latency[i] > 1.2 * latency[0])
			return latency[i - 1] < 1.1 * latency[0] ? NEAREST << i : 0;
	return 0;
}

uint64_t line_size(void)
{
	static uint64_t size;

	if (!size)
		size = typed_line ? typed_line : machine_caches()->level[0].line;
	if (!size && !(size = measure_line()))
		skip("the cache line's size is neither reported nor clear from timing");
	if (size & (size - 1))
		bad_usage("line must be a power of two, not %" PRIu64, size);
	return size;
}
