#include "work/chain.h"

#include <math.h>

uint64_t typed_line;

static struct chain *followed;

static void *link_at(const struct chain *chain, uint64_t place)
{
	const uint64_t slot =
	    chain->in_order ? chain->links - 1 - place : shuffled(place, chain->links);

	return chain->base + slot * chain->spacing +
	       (slot * chain->skew & (chain->spacing - 1));
}

void *chain_link(const struct chain *chain, uint64_t steps)
{
	return link_at(chain, steps % chain->links);
}

void chain_build(struct chain *chain)
{
	void **link = link_at(chain, 0);

	chain->at = link;
	chain->steps = 0;
	for (uint64_t i = 1; i < chain->links; i++) {
		link = *link = link_at(chain, i);
		if (i % 65536 == 0)
			probe_alive();
	}
	*link = chain->at;
	followed = chain;
}

void chain_follow(uint64_t steps)
{
	void *at = followed->at;

	followed->steps += steps;
#pragma GCC unroll 8
	for (uint64_t i = 0; i < steps; i++)
		at = *(void *volatile *)at;
	followed->at = at;
}

void chain_check(const struct chain *chain)
{
	PROVE(chain->at == chain_link(chain, chain->steps),
	      "the chain did not end where it should");
}

double chain_latency(struct chain chain)
{
	chain_build(&chain);
	chain_follow(min_u64(2 * chain.links, 32768));

	/* 25 us is long for the clock, and short enough for a neighbour's pauses. */
	const uint64_t first_try = 4096 + min_u64(20 * clock_step_ns(), 65536);
	const double guess = best_ns(chain_follow, first_try, 1),
	             steps = fmax(25000 / guess, 2048);
	const double latency =
	    best_ns(chain_follow, (uint64_t)steps, (int)fmax(2e6 / (steps * guess), 8));

	chain_check(&chain);
	followed = NULL;
	return latency;
}

double load_latency(char *buffer, uint64_t size)
{
	return chain_latency(
	    (struct chain){buffer, size / line_size(), .spacing = line_size()});
}

/* Each slot is visited twice: at this distance from its start, then at its start. */
static double pair_latency(struct chain *chain, uint64_t distance)
{
	chain_build(chain);
	for (uint64_t i = 0; i < chain->links; i++) {
		void **start = chain_link(chain, i);

		*(void **)((char *)start + distance) = start;
		*start = (char *)chain_link(chain, i + 1) + distance;
	}
	return best_ns(chain_follow, 32768, 6);
}

uint64_t measure_line(void)
{
	/* So few cache sets hold these slots that every first visit misses. */
	enum { SPACING = 1024, SLOTS = 256, DISTANCES = 7, NEAREST = 8 };
	static struct chain chain = {.links = SLOTS, .spacing = SPACING};
	double latency[DISTANCES];

	chain.base = touched_buffer(SLOTS * SPACING, NORMAL_PAGES);
	for (int pass = 0; pass < 3; pass++)
		for (int i = 0; i < DISTANCES; i++) {
			const double ns = pair_latency(&chain, NEAREST << i);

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
