/* Seeded random numbers, by the SplitMix64 algorithm. */
#include "base/base.h"

#include <math.h>
#include <string.h>

uint64_t random_next(uint64_t *state)
{
	uint64_t mixed = *state += UINT64_C(0x9e3779b97f4a7c15);

	mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
	mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
	return mixed ^ mixed >> 31;
}

uint64_t random_below(uint64_t *state, uint64_t limit)
{
	const uint64_t number = random_next(state);

	/* A multiplication is cheap enough for timed loops; a division is not. */
	return limit >> 32 ? number % limit : (number >> 32) * limit >> 32;
}

double random_unit(uint64_t *state)
{
	return ((double)(random_next(state) >> 12) + 0.5) * 0x1p-52;
}

double random_normal(uint64_t *state)
{
	const double radius = sqrt(-2 * log(random_unit(state)));

	return radius * cos(2 * M_PI * random_unit(state));
}

void random_fill(uint64_t *state, void *buffer, size_t size)
{
	uint64_t word, local = *state;
	char *at = buffer;

	for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
		word = random_next(&local);
		memcpy(at, &word, sizeof word);
	}
	word = random_next(&local);
	memcpy(at, &word, size);
	*state = local;
}

uint64_t shuffled(uint64_t index, uint64_t count)
{
	const int bits = 64 - __builtin_clzll((count - 1) | 1), half = (bits + 1) / 2;
	const uint64_t mask = UINT64_MAX >> (64 - bits);

	/* Each line permutes the numbers up to mask; repeating stays within count. */
	do {
		index = (index * UINT64_C(0x9e3779b97f4a7c15) + 0x632be59b) & mask;
		index ^= index >> half;
		index = (index * UINT64_C(0xbf58476d1ce4e5b9) + 0x7f4a7c15) & mask;
		index ^= index >> half;
		index = index * UINT64_C(0x94d049bb133111eb) & mask;
		index ^= index >> half;
	} while (index >= count);
	return index;
}
