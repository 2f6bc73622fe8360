/* Chains, and finding the cache levels in made-up curves. */
#include "tests/check.h"
#include "work/memory.h"

static const struct caches three = {
    {{32 * KIB, 64}, {512 * KIB, 64}, {32 * MIB, 64}}, 3, .sharers = 8};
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

/* One cache, of 4 ns before 16 ns, with noise and a spike now and then. */
static struct {
	double size, (*misses)(double fill), noise;
	uint64_t seed;
} model;

/* Twelve ways. Each line too many makes its whole set miss. */
static double least_recently_used(double fill)
{
	return fmin(fmax(fill - 1, 0) * 13 / fill, 1);
}

static double replaced_at_random(double fill)
{
	double misses = 1;

	for (int i = 0; i < 500; i++)
		misses = 1 - exp(-misses * fill);
	return misses;
}

static double shared_with_the_stack(double fill)
{
	return least_recently_used(fill + 0.015);
}

/* Eight ways, and a Poisson number of other lines in a line's set. */
static double on_scattered_pages(double fill)
{
	double hits = 0, term = exp(-8 * fill);

	for (int others = 0; others < 8; term *= 8 * fill / ++others)
		hits += term;
	return 1 - hits;
}

static double modelled_latency(uint64_t size)
{
	const double spike = random_unit(&model.seed) < model.noise ? 3 : 1;

	return (4 + 12 * model.misses((double)size / model.size)) * spike *
	       (1 + model.noise * random_unit(&model.seed));
}

static uint64_t size_found(uint64_t size, double (*misses)(double), double noise)
{
	double heights[MAX_STAIRS];
	size_t count = 0;

	model.size = (double)size;
	model.misses = misses;
	model.noise = noise;
	for (uint64_t rung = KIB; rung <= 16 * size; rung = next_rung(rung)) {
		sizes[count] = rung;
		heights[count++] = modelled_latency(rung);
	}
	CHECK(find_plateaus(heights, count, plateaus) && plateaus->ends);
	return cache_size(plateaus, sizes, 16 * size, modelled_latency);
}

static void sizes_between_the_rungs_are_found(void)
{
	static const uint64_t real[] = {32 * KIB, 48 * KIB,   80 * KIB, 512 * KIB,
	                                MIB,      1280 * KIB, 3 * MIB,  22 * MIB,
	                                32 * MIB, 36 * MIB,   96 * MIB};
	double (*const kinds[])(double) = {least_recently_used, replaced_at_random,
	                                   shared_with_the_stack};

	for (size_t i = 0; i < COUNT(real); i++)
		for (size_t kind = 0; kind < COUNT(kinds); kind++) {
			int right = 0;

			CHECK(size_found(real[i], kinds[kind], 0) == real[i]);
			for (int run = 0; run < 100; run++)
				right +=
				    size_found(real[i], kinds[kind], 0.03) == real[i];
			CHECK(right >= 90);
		}
}

static void a_blurred_step_gives_a_round_size_near_it(void)
{
	CHECK(size_found(512 * KIB, on_scattered_pages, 0) == 512 * KIB);
	CHECK(size_found(MIB, on_scattered_pages, 0) == MIB);
	CHECK_NEAR((double)size_found(1280 * KIB, on_scattered_pages, 0) / (1280 * KIB),
	           1, 0.21);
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
	    {{48 * KIB, 64}, {2 * MIB, 64}, {260 * MIB, 64}}, 3, .sharers = 2};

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

		chain_build(chain);
		char *at = chain_link(0);
		do {
			const char *before = at;

			at = *(void **)at;
			CHECK(at == chain_link(++lap));
			repeats += at - before == last_stride;
			last_stride = at - before;
		} while (at != chain_link(0) && lap <= links);
		CHECK(lap == links);
		CHECK(repeats <= 6 + links / 100);
	}
	CHECK(shuffled(5, 6 * GIB) < 6 * GIB);
}

int main(void)
{
	RUN(levels_are_found_through_noise_and_spikes);
	RUN(sizes_between_the_rungs_are_found);
	RUN(a_blurred_step_gives_a_round_size_near_it);
	RUN(a_missing_step_renames_no_level);
	RUN(a_slope_has_no_plateau);
	RUN(only_what_is_beyond_the_caches_is_ram);
	RUN(a_chain_is_one_cycle_without_a_pattern);
	return TESTS_STATUS;
}
