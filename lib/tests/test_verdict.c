/* The properties of the verdict, on seeded values. */
#include "base/base.h"
#include "stats/verdict.h"
#include "tests/check.h"

enum { MOST = 2000, TRIALS = 400 };

static uint64_t seed;
static struct observation values[2][MOST];

static const struct question usual = {
    .threshold = 0.05, .risk = 0.001, .noise = NOISE_OF_CORE};

struct shape {
	uint32_t runs, rounds;
	double of_round, of_run; /* standard deviations, of logarithms */
};

static struct sample draw(int side, struct shape shape, double level)
{
	size_t count = 0;

	for (uint32_t run = 0; run < shape.runs; run++) {
		const double luck = shape.of_run * random_normal(&seed);

		for (uint32_t round = 1; round <= shape.rounds; round++)
			values[side][count++] = (struct observation){
			    level * exp(luck + shape.of_round * random_normal(&seed)), 1,
			    .run = run, .round = round};
	}
	return (struct sample){values[side], count};
}

/* The same runs again and again: more evidence, for just the same change. */
static struct sample repeat(int side, struct sample sample, uint32_t times)
{
	const uint32_t runs = sample.at[sample.count - 1].run + 1;

	for (size_t i = sample.count; i < times * sample.count; i++) {
		values[side][i] = values[side][i - sample.count];
		values[side][i].run += runs;
	}
	return (struct sample){values[side], times * sample.count};
}

static struct sample listed(int side, const double *numbers, size_t count)
{
	for (size_t i = 0; i < count; i++)
		values[side][i] =
		    (struct observation){numbers[i], 1, .round = (uint32_t)i};
	return (struct sample){values[side], count};
}

#define LISTED(side, ...)                                                                \
	listed(side, (const double[]){__VA_ARGS__},                                      \
	       COUNT(((const double[]){__VA_ARGS__})))

static double change_of(struct judgement got)
{
	return change_between(got.figures[0], got.figures[1]);
}

static double share_with(enum verdict verdict, struct shape shape, double factor,
                         struct question asked)
{
	double count = 0;

	seed = 1;
	for (int trial = 0; trial < TRIALS; trial++) {
		const struct sample base = draw(0, shape, 100);

		count +=
		    find_verdict(base, draw(1, shape, 100 * factor), asked).verdict ==
		    verdict;
	}
	return count / TRIALS;
}

static void more_evidence_never_loses_a_change(void)
{
	int found = 0;

	seed = 1;
	for (int trial = 0; trial < TRIALS; trial++) {
		const struct shape shape = {1, 4 + trial % 30, 0.03 * random_unit(&seed),
		                            0};
		const struct sample base = draw(0, shape, 100),
		                    new = draw(1, shape, 100 + 12 * random_unit(&seed));
		struct question asked = usual;
		bool was_worse = false;

		asked.noise = trial % 3;
		for (uint32_t runs = 1; runs <= 8; runs++) {
			const bool worse = find_verdict(repeat(0, base, runs),
			                                repeat(1, new, runs), asked)
			                       .verdict == VERDICT_WORSE;

			CHECK(worse || !was_worse);
			was_worse = worse;
		}
		found += was_worse;
	}
	CHECK(found > TRIALS / 2);
}

static void more_runs_and_rounds_find_more(void)
{
	static const struct shape shapes[] = {
	    {1, 4, 0.02, 0.003}, {1, 32, 0.02, 0.003}, {4, 32, 0.02, 0.003}};
	struct question asked = usual;
	double before = 0;

	asked.threshold = 0.02;
	for (size_t i = 0; i < COUNT(shapes); i++) {
		const double found = share_with(VERDICT_WORSE, shapes[i], 1.035, asked);

		CHECK(found > before);
		before = found;
	}
	CHECK(before > 0.98);
}

static void one_threshold_parts_the_same_from_the_changed(void)
{
	int seen[VERDICTS] = {0};

	seed = 1;
	for (int trial = 0; trial < 10 * TRIALS; trial++) {
		const struct shape shape = {1 + trial % 4, 6 + trial % 11,
		                            0.03 * random_unit(&seed), 0.002};
		const struct question asked = {0.01 + 0.09 * random_unit(&seed), 0.001,
		                               .higher_is_better = trial % 2,
		                               .paired = trial % 5 == 0,
		                               .noise = trial % 3};
		const struct sample base = draw(0, shape, 100);
		const struct judgement got = find_verdict(
		    base, draw(1, shape, 88 + 24 * random_unit(&seed)), asked);

		seen[got.verdict]++;
		CHECK(got.bounds.low <= change_of(got) + 1e-9 &&
		      change_of(got) <= got.bounds.high + 1e-9);
		if (got.verdict == VERDICT_SAME)
			CHECK(fmax(-got.bounds.low, got.bounds.high) < asked.threshold);
		if (got.verdict > VERDICT_BETTER)
			continue;
		CHECK(fabs(change_of(got)) >= asked.threshold - 1e-9);
		CHECK(got.bounds.low > 0 || got.bounds.high < 0);
		CHECK((got.verdict == VERDICT_BETTER) ==
		      ((change_of(got) > 0) == asked.higher_is_better));
	}
	for (enum verdict verdict = 0; verdict <= VERDICT_UNCLEAR; verdict++)
		CHECK(seen[verdict] > TRIALS / 2);
}

static void a_small_change_is_found_when_it_is_asked_for(void)
{
	const struct shape steady = {1, 200, 0.01, 0};
	struct question asked = usual;

	asked.paired = true;
	CHECK(share_with(VERDICT_SAME, steady, 1.015, asked) == 1);
	asked.threshold = 0.01;
	CHECK(share_with(VERDICT_WORSE, steady, 1.015, asked) == 1);
	CHECK(share_with(VERDICT_SAME, steady, 1, asked) == 1);
}

static void chance_is_seldom_a_change_and_a_loss_seldom_the_same(void)
{
	static const struct shape shapes[] = {
	    {1, 30, 0.05, 0.008}, {3, 10, 0.01, 0.05}, {8, 1, 0.1, 0}, {1, 3, 0.1, 0.03}};
	struct question asked = usual;

	for (size_t i = 0; i < COUNT(shapes); i++) {
		asked.noise = i ? NOISE_OF_MACHINE : NOISE_OF_CORE;
		CHECK(share_with(VERDICT_WORSE, shapes[i], 1, asked) <= 0.04);
		CHECK(share_with(VERDICT_SAME, shapes[i], 1.05, asked) <= 0.04);
	}
}

static void intervals_hold_the_truth_19_times_in_20(void)
{
	const struct shape bare_numbers = {4, 1, 0.1, 0};
	double held = 0;

	seed = 1;
	for (int trial = 0; trial < 5 * TRIALS; trial++) {
		const struct sample base = draw(0, bare_numbers, 100);
		const struct interval bounds =
		    find_verdict(base, draw(1, bare_numbers, 130), usual).bounds;

		held += bounds.low < 0.3 && 0.3 < bounds.high;
	}
	CHECK_NEAR(held / (5 * TRIALS), 0.95, 0.02);
}

static void counts_that_lie_far_apart_are_decided(void)
{
	const struct question asked = {0.02, 0.001, .noise = NOISE_OF_COUNTS};
	const struct sample base = LISTED(0, 912, 913);

	CHECK(find_verdict(base, LISTED(1, 955, 966), asked).verdict == VERDICT_WORSE);
	CHECK(find_verdict(base, LISTED(1, 913, 914), asked).verdict == VERDICT_SAME);
	CHECK(find_verdict(base, LISTED(1, 880, 1010), asked).verdict == VERDICT_UNCLEAR);
	seed = 1;
	for (int trial = 0; trial < TRIALS; trial++) {
		const struct shape boots = {1, 2 + trial % 5, 0.003, 0};
		const struct sample before = draw(0, boots, 900);

		CHECK(find_verdict(before, draw(1, boots, 850), asked).verdict ==
		      VERDICT_BETTER);
	}
}

static void a_count_may_be_zero(void)
{
	struct question asked = {0.02, 0.001, .noise = NOISE_OF_COUNTS};
	const struct sample none = LISTED(0, 0, 0);
	struct judgement got = find_verdict(none, LISTED(1, 3, 3), asked);

	CHECK(got.verdict == VERDICT_WORSE && isinf(change_of(got)));
	CHECK(got.figures[0] == 0 && fabs(got.figures[1] - 3) < 1e-9);
	got = find_verdict(LISTED(1, 3, 3), none, asked);
	CHECK(got.verdict == VERDICT_BETTER && change_of(got) == -1);
	got = find_verdict(none, LISTED(1, 0, 0), asked);
	CHECK(got.verdict == VERDICT_SAME && change_of(got) == 0);
	asked.resolution = 0.1;
	CHECK(find_verdict(none, LISTED(1, 0.02, 0.03), asked).verdict == VERDICT_SAME);
	CHECK(find_verdict(none, LISTED(1, 0.5, 0.5), asked).verdict == VERDICT_WORSE);
}

static void a_slow_eighth_is_part_of_the_cost(void)
{
	seed = 1;
	for (int trial = 0; trial < TRIALS; trial++) {
		const struct shape shape = {1, trial % 2 ? 16 : 400, 0.01, 0};
		const struct sample base = draw(0, shape, 100), new = draw(1, shape, 100);
		struct question asked = usual;

		for (size_t i = (size_t)trial % 8; i < new.count; i += 8)
			values[1][i].value *= 3.5;
		asked.paired = true;
		const struct judgement got = find_verdict(base, new, asked);

		CHECK(got.verdict == (trial % 2 ? VERDICT_UNCLEAR : VERDICT_WORSE));
		CHECK(got.by_total && fabs(change_of(got) - 2.5 / 8) < 0.03);
	}
}

/* Only the one long round meets it, and that round did half of the work. */
static void a_rare_cost_counts_by_its_work(void)
{
	const struct shape shape = {1, 32, 0.01, 0};

	seed = 1;
	for (int higher = 0; higher <= 1; higher++) {
		const struct sample base = draw(0, shape, 100), new = draw(1, shape, 100);
		struct question asked = usual;

		asked.higher_is_better = higher;
		values[1][11].value *= higher ? 1 / 1.5 : 1.5;
		CHECK(find_verdict(base, new, asked).verdict == VERDICT_SAME);
		values[0][11].work = values[1][11].work = 31;
		const struct judgement got = find_verdict(base, new, asked);

		CHECK(got.verdict == VERDICT_UNCLEAR && got.by_total);
		CHECK_NEAR(change_of(got), higher ? -0.2 : 0.25, 0.02);
	}
}

static struct sample lose_some_rounds(int side, struct sample sample)
{
	size_t count = 0;

	for (size_t i = 0; i < sample.count; i++)
		if (random_below(&seed, 4))
			values[side][count++] = sample.at[i];
	return (struct sample){values[side], count};
}

static void a_printed_figure_is_not_set_against_a_total(void)
{
	struct observation printed = {100, 1, .error = 0.005};
	const struct sample rounds = LISTED(1, 100, 100, 100, 100, 100, 100, 100, 350);
	const struct judgement got =
	    find_verdict((struct sample){&printed, 1}, rounds, usual);

	CHECK(got.verdict == VERDICT_SAME && !got.by_total);
}

static void pairs_are_matched_by_round(void)
{
	const struct shape shape = {2, 30, 0.002, 0};
	struct question asked = {0.02, 0.001, .paired = true, .noise = NOISE_OF_MACHINE};

	seed = 1;
	struct sample base = draw(0, shape, 100), new = draw(1, shape, 103);

	for (size_t i = 0; i < base.count; i++) {
		const double weather = exp(random_unit(&seed));

		values[0][i].value *= weather;
		values[1][i].value *= weather;
	}
	/* So many that trimming cannot hide pairs which were matched by their place. */
	base = lose_some_rounds(0, base);
	new = lose_some_rounds(1, new);
	const struct judgement got = find_verdict(base, new, asked);

	CHECK(got.verdict == VERDICT_WORSE);
	CHECK_NEAR(change_of(got), 0.03, 0.002);
	CHECK(find_verdict((struct sample){base.at, 5}, new, asked).verdict ==
	      VERDICT_UNTESTED);
	asked.paired = false;
	CHECK(find_verdict(base, new, asked).verdict == VERDICT_UNCLEAR);
}

static void three_rounds_cannot_vouch_for_a_row_with_two_speeds(void)
{
	const struct question asked = {0.05, 0.001, .noise = NOISE_OF_MACHINE,
	                               .spread = 0.05};
	const struct sample lucky = LISTED(0, 4.0, 4.1, 4.2);

	CHECK(find_verdict(lucky, LISTED(1, 4.1, 10.5, 10.9, 11, 11.2, 12), asked)
	          .verdict == VERDICT_UNCLEAR);
	CHECK(find_verdict(lucky, LISTED(1, 10.6, 10.7, 10.9, 11, 11.2, 11.3), asked)
	          .verdict == VERDICT_WORSE);
}

static void drift_is_not_a_change(void)
{
	const struct shape shape = {3, 20, 0.01, 0};
	struct question asked = usual;

	asked.drift = 0.1;
	CHECK(share_with(VERDICT_UNCLEAR, shape, 1.1, asked) == 1);
	CHECK(share_with(VERDICT_UNCLEAR, shape, 1, asked) == 1);
	CHECK(share_with(VERDICT_WORSE, shape, 1.2, asked) == 1);
}

int main(void)
{
	RUN(more_evidence_never_loses_a_change);
	RUN(more_runs_and_rounds_find_more);
	RUN(one_threshold_parts_the_same_from_the_changed);
	RUN(a_small_change_is_found_when_it_is_asked_for);
	RUN(chance_is_seldom_a_change_and_a_loss_seldom_the_same);
	RUN(intervals_hold_the_truth_19_times_in_20);
	RUN(counts_that_lie_far_apart_are_decided);
	RUN(a_count_may_be_zero);
	RUN(a_slow_eighth_is_part_of_the_cost);
	RUN(a_rare_cost_counts_by_its_work);
	RUN(a_printed_figure_is_not_set_against_a_total);
	RUN(pairs_are_matched_by_round);
	RUN(three_rounds_cannot_vouch_for_a_row_with_two_speeds);
	RUN(drift_is_not_a_change);
	return TESTS_STATUS;
}
