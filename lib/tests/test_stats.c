/* Quantiles and the median's interval, against tables and by simulation. */
#include "base/base.h"
#include "stats/stats.h"
#include "tests/check.h"

static void quantiles_interpolate(void)
{
	double numbers[] = {40, 10, 30, 20};

	sort_numbers(numbers, COUNT(numbers));
	CHECK_NEAR(sorted_median(numbers, 4), 25, 0);
	CHECK_NEAR(sorted_median(numbers, 3), 20, 0);
	CHECK_NEAR(sorted_median(numbers, 1), 10, 0);
	CHECK_NEAR(sorted_quantile(numbers, 4, 0.25), 17.5, 0);
	CHECK_NEAR(sorted_quantile(numbers, 4, 1), 40, 0);
}

static void interval_has_the_sign_tests_ranks(void)
{
	static const size_t ranks[][2] = {
	    {1, 1},  {5, 1},  {6, 1},   {8, 1},    {9, 2},      {11, 2},    {12, 3},
	    {17, 5}, {20, 6}, {30, 10}, {100, 40}, {1000, 469}, {2000, 956}};
	static double numbers[2000];

	for (size_t i = 0; i < COUNT(numbers); i++)
		numbers[i] = (double)i + 1;
	for (size_t i = 0; i < COUNT(ranks); i++) {
		const struct interval interval =
		    sorted_median_interval(numbers, ranks[i][0]);

		CHECK((size_t)interval.low == ranks[i][1]);
		CHECK((size_t)interval.high == ranks[i][0] + 1 - ranks[i][1]);
	}
}

static void interval_covers_a_skewed_median(void)
{
	uint64_t seed = 1;

	for (size_t count = FEWEST_FOR_INTERVAL; count <= 30; count += 5) {
		int covered = 0;

		for (int trial = 0; trial < 4000; trial++) {
			double numbers[30];

			for (size_t i = 0; i < count; i++)
				numbers[i] = exp(random_normal(&seed));
			sort_numbers(numbers, count);
			const struct interval interval =
			    sorted_median_interval(numbers, count);

			covered += interval.low <= 1 && 1 <= interval.high;
		}
		CHECK(covered >= 3780 && covered < 3990);
	}
}

int main(void)
{
	RUN(quantiles_interpolate);
	RUN(interval_has_the_sign_tests_ranks);
	RUN(interval_covers_a_skewed_median);
	return TESTS_STATUS;
}
