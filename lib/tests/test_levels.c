/* Chains, and finding the cache levels in made-up curves. */
#include "tests/check.h"
#include "work/levels.h"

static const struct caches three = {
    {{32 * KIB, 64}, {512 * KIB, 64}, {32 * MIB, 64}}, 3, 8};
static const struct caches unknown = {.sharers = 1};

static uint64_t sizes[MAX_STAIRS];
static struct plateau plateaus[MAX_STAIRS];

/* Each cache serves all of a set that fits, and little of one that does not. */
static size_t plateaus_of(const double latency[4], double noise, uint64_t seed)
{
	double heights[MAX_STAIRS];
	size_t count = 0;

	for (uint64_t size = 4 * KIB; size <= 512 * MIB;
	     size = next_rung(size), count++) {
		double height = latency[0];

		for (int i = 0; i < three.count; i++)
			if (size > three.level[i].size)
				height +=
				    (latency[i + 1] - latency[i]) *
				    (1 -
				     pow((double)three.level[i].size / (double)size, 3));
		if (noise > 0 && count % 7 == seed % 7 && size < 256 * MIB)
			height *= 3;
		sizes[count] = size;
		heights[count] = height * (1 + noise * random_unit(&seed));
	}
	return find_plateaus(heights, count, plateaus);
}

static void levels_are_found_through_noise_and_spikes(void)
{
	static const double latency[] = {1, 4, 15, 90};

	for (uint64_t seed = 0; seed < 500; seed++) {
		const size_t found = plateaus_of(latency, 0.08, seed);

		CHECK(found == 4);
		for (int level = 0; level < 3; level++) {
			const uint64_t edge = sizes[plateaus[level].edge];

			CHECK(plateau_of_level(plateaus, found, sizes, &three, level) ==
			      level);
			CHECK(plateau_of_level(plateaus, found, sizes, &unknown, level) ==
			      level);
			CHECK_NEAR(plateaus[level].height / latency[level], 1, 0.1);
			CHECK(edge == three.level[level].size ||
			      next_rung(edge) == three.level[level].size);
		}
		CHECK(plateau_of_level(plateaus, found, sizes, &unknown, 3) == -1);
	}
}

static void a_missing_step_renames_no_level(void)
{
	const size_t found = plateaus_of((double[]){1, 15, 15, 90}, 0, 0);

	CHECK(plateau_of_level(plateaus, found, sizes, &three, 1) == -1);
	CHECK(plateau_of_level(plateaus, found, sizes, &three, 2) == 1);
}

static void a_slope_has_no_plateau(void)
{
	double heights[30];

	for (size_t i = 0; i < COUNT(heights); i++)
		heights[i] = pow(1.2, (double)i);
	CHECK(find_plateaus(heights, COUNT(heights), plateaus) == 0);
}

static void only_what_is_beyond_the_caches_is_ram(void)
{
	const struct caches large = {
	    {{48 * KIB, 64}, {2 * MIB, 64}, {260 * MIB, 64}}, 3, 2};

	CHECK(size_by_name(&three, "MEM") == 128 * MIB &&
	      size_by_name(&large, "MEM") == GIB);
	CHECK_TEXT(tier_name(&large, 2 * size_by_name(&large, "L1"), 1), "L1");
	CHECK_TEXT(tier_name(&large, 128 * MIB, 1), "L3");
	CHECK_TEXT(tier_name(&three, size_by_name(&three, "MEM_EACH"), 8), "RAM");
	CHECK(!tier_name(&three, 64 * MIB, 1) && !tier_name(&three, 32 * KIB, 1));
	CHECK(!tier_name(&unknown, 64 * GIB, 1));
}

static void a_chain_is_one_cycle_without_a_pattern(void)
{
	static void *slots[5000];

	for (uint64_t links = 1; links <= COUNT(slots); links += 1 + links / 3) {
		struct chain chain = {(char *)slots, links, .spacing = sizeof *slots};
		uint64_t lap = 0, repeats = 0;
		ptrdiff_t last_stride = 0;

		chain_build(&chain);
		do {
			const char *before = chain.at;

			chain_follow(1);
			CHECK(chain.at == chain_link(&chain, ++lap));
			repeats += (char *)chain.at - before == last_stride;
			last_stride = (char *)chain.at - before;
		} while (chain.at != chain_link(&chain, 0) && lap <= links);
		CHECK(lap == links);
		CHECK(repeats <= 6 + links / 100);
	}
	CHECK(shuffled(5, 6 * GIB) < 6 * GIB);
}

int main(void)
{
	RUN(levels_are_found_through_noise_and_spikes);
	RUN(a_missing_step_renames_no_level);
	RUN(a_slope_has_no_plateau);
	RUN(only_what_is_beyond_the_caches_is_ram);
	RUN(a_chain_is_one_cycle_without_a_pattern);
	return TESTS_STATUS;
}
