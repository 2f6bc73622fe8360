#include "work/memory.h"

/* Hides the address, so that every pass over the odd ends really happens. */
#define AGAIN(pointer) __asm__ volatile("" : "+r"(pointer) : : "memory")

const struct loop_set *loops_named(const char *name)
{
	const struct loop_set *sets[MAX_LOOP_SETS];

	for (size_t i = os_loop_sets(sets); i--;)
		if (!strcmp(name, "widest") || !strcmp(name, sets[i]->name))
			return sets[i];
	return NULL;
}

const struct loop_set *widest_loops(void)
{
	static const struct loop_set *widest;

	return widest ? widest : (widest = loops_named("widest"));
}

static size_t whole_blocks(const struct loop_set *set, size_t size)
{
	return size & ~(set->block - 1);
}

uint64_t loop_sum(const struct loop_set *set, const char *from, size_t size,
                  uint64_t passes)
{
	const size_t body = whole_blocks(set, size);
	uint64_t sum = body ? set->sum(from, body, passes) : 0;

	while (body < size && passes--) {
		uint64_t word = 0, last = 0;
		size_t at = body;

		AGAIN(from);
		for (; at + sizeof word <= size; at += sizeof word, sum += word)
			memcpy(&word, from + at, sizeof word);
		memcpy(&last, from + at, size - at);
		sum += last;
	}
	return sum;
}

uint64_t sum_words(const void *data, size_t size)
{
	return loop_sum(widest_loops(), data, size, 1);
}

void loop_increment(const struct loop_set *set, char *start, size_t size, uint64_t passes)
{
	const size_t body = whole_blocks(set, size);

	if (body)
		set->increment(start, body, passes);
	while (body < size && passes--) {
		size_t at = body;

		AGAIN(start);
		for (uint64_t word; at + sizeof word <= size; at += sizeof word) {
			memcpy(&word, start + at, sizeof word);
			word++;
			memcpy(start + at, &word, sizeof word);
		}
		for (; at < size; at++)
			start[at]++;
	}
}

void loop_store(const struct loop_set *set, bool non_temporal, char *to, const char *from,
                size_t size, uint64_t passes)
{
	/* Non-temporal stores need their blocks aligned. */
	const size_t start =
	    non_temporal ? min_u64(-(uintptr_t)to & (set->block - 1), size) : 0;
	const size_t body = whole_blocks(set, size - start), end = start + body;

	if (body && from)
		(non_temporal ? set->copy_nt : set->copy)(to + start, from + start, body,
		                                          passes);
	else if (body)
		(non_temporal ? set->fill_nt : set->fill)(to + start, body, passes,
		                                          FILLER);
	while (body < size && passes--) {
		AGAIN(to);
		from ? memcpy(to, from, start) : memset(to, FILLER, start);
		from ? memcpy(to + end, from + end, size - end)
		     : memset(to + end, FILLER, size - end);
	}
}
