/* The histogram, and the file pattern. */
#include "stats/histogram.h"
#include "stats/stats.h"
#include "tests/check.h"
#include "work/files.h"

static void percentiles_are_within_one_percent(void)
{
	enum { VALUES = 5000 };
	static const double shares[] = {0.001, 0.5, 0.95, 0.99, 0.999, 1};
	static struct histogram halves[2];
	static double exact[VALUES];

	for (uint64_t trial = 1; trial <= 43; trial++) {
		uint64_t seed = trial;

		memset(halves, 0, sizeof halves);
		for (size_t i = 0; i < VALUES; i++) {
			exact[i] = floor(exp2((double)trial * random_unit(&seed)));
			histogram_add(&halves[i % 3 == 0], (uint64_t)exact[i]);
		}
		histogram_merge(&halves[0], &halves[1]);
		sort_numbers(exact, VALUES);
		CHECK(halves[0].count == VALUES && (double)halves[0].min == exact[0] &&
		      (double)halves[0].max == exact[VALUES - 1]);
		for (size_t i = 0; i < COUNT(shares); i++)
			CHECK_NEAR(histogram_quantile(halves, shares[i]) /
			               exact[lround(shares[i] * VALUES) - 1],
			           1, 0.01);
	}
}

static void extreme_values_stay_inside(void)
{
	static struct histogram histogram;

	histogram_add(&histogram, 0);
	histogram_add(&histogram, UINT64_MAX / 2);
	CHECK(histogram_quantile(&histogram, 0.5) == 0);
	CHECK(histogram_quantile(&histogram, 1) > 1e13);
}

static void the_pattern_is_the_same_in_any_pieces_and_shows_damage(void)
{
	static char file[MIB];
	struct pattern writer = pattern_new(70000), reader = pattern_new(70000);
	uint64_t seed = 1;

	for (size_t at = 0, part; at < MIB; at += part) {
		part = min_u64(1 + random_below(&seed, 70000), MIB - at);
		memcpy(file + at, pattern_at(&writer, 7, at, part), part);
	}
	for (int i = 0; i < 500; i++) {
		const size_t size = 8192 + random_below(&seed, 60000);
		const size_t at = random_below(&seed, MIB / 2),
		             hit = at + random_below(&seed, size);

		CHECK(pattern_matches(&reader, 7, at, file + at, size));
		CHECK(!pattern_matches(&reader, 8, at, file + at, size));
		CHECK(!pattern_matches(&reader, 7, at + 256 * KIB, file + at, size));
		file[hit] ^= 1;
		CHECK(pattern_matches(&reader, 7, at, file + at, size) ==
		      (hit % 4096 / 8 == 1));
		file[hit] ^= 1;
	}
}

int main(void)
{
	RUN(percentiles_are_within_one_percent);
	RUN(extreme_values_stay_inside);
	RUN(the_pattern_is_the_same_in_any_pieces_and_shows_damage);
	return TESTS_STATUS;
}
