/* Student's t against printed tables, and against SciPy. */
#include "base/base.h"
#include "stats/student.h"
#include "tests/check.h"

static void quantiles_match_the_tables(void)
{
	CHECK_NEAR(student_t(0.05, 1), 12.706, 5e-4);
	CHECK_NEAR(student_t(0.05, 4), 2.776, 5e-4);
	CHECK_NEAR(student_t(0.05, 1e6), 1.960, 5e-4);
	CHECK_NEAR(student_t(0.01, 2), 9.925, 5e-4);
	CHECK_NEAR(student_t(0.001, 30), 3.646, 5e-4);
}

/* 2 * scipy.stats.t.sf(t, freedom) */
static void tails_match_scipy(void)
{
	CHECK_NEAR(student_p(2.5, 7.3) / 0.0396502347, 1, 1e-7);
	CHECK_NEAR(student_p(11, 4) / 0.000388171338, 1, 1e-7);
	CHECK_NEAR(student_p(0.3, 100) / 0.76479988, 1, 1e-7);
	CHECK_NEAR(student_p(6, 1000) / 2.75536917e-09, 1, 1e-7);
	CHECK(student_p(0, 5) == 1);
	CHECK(student_p(1e200, 5) == 0);
}

static void a_trimmed_mean_leaves_out_its_ends(void)
{
	double few[] = {1, 2, 3};
	double many[] = {10.1, 9.8, 10.4, 10, 14.9, 9.9, 10.2, 10.3, 9.7, 10.05, 10.6};

	/* With two degrees of freedom, the chance is 1 - t / sqrt(2 + t^2), and t^2
	 * is 12. */
	CHECK_NEAR(mean_p(trimmed_mean(few, COUNT(few), 0)), 1 - sqrt(12.0 / 14), 1e-8);
	CHECK_NEAR(trimmed_mean(many, COUNT(many), 2).value, 10.1357143, 1e-7);
}

static void quantiles_invert_the_tails(void)
{
	for (int digits = 1; digits <= 15; digits++)
		for (int power = 0; power <= 30; power++) {
			const double p = pow(10, -digits), freedom = pow(1.5, power);

			CHECK_NEAR(student_p(student_t(p, freedom), freedom) / p, 1,
			           1e-6);
		}
}

static void intervals_hold_the_truth_19_times_in_20(void)
{
	uint64_t seed = 1;
	int held = 0;

	for (int trial = 0; trial < 4000; trial++) {
		double numbers[11];

		for (size_t i = 0; i < COUNT(numbers); i++)
			numbers[i] = random_normal(&seed);
		const struct mean mean = trimmed_mean(numbers, COUNT(numbers), 2);

		held += fabs(mean.value) <=
		        student_t(0.05, mean.freedom) * sqrt(mean.variance);
	}
	CHECK_NEAR(held / 4000.0, 0.95, 0.015);
}

int main(void)
{
	RUN(quantiles_match_the_tables);
	RUN(tails_match_scipy);
	RUN(a_trimmed_mean_leaves_out_its_ends);
	RUN(quantiles_invert_the_tails);
	RUN(intervals_hold_the_truth_19_times_in_20);
	return TESTS_STATUS;
}
