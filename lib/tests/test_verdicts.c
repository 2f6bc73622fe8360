/* The rates of right and wrong verdicts, in seeded simulation. */
#include <stdlib.h>

#include "judge/compare.h"
#include "results/read.h"
#include "tests/check.h"

enum { ROWS = 8, ROUNDS = 11, MOST_PAIRS = 128 };

struct machine {
	double rounds, runs; /* standard deviations, of logarithms */
	double spells;       /* the share of runs that a neighbour slows */
};

static const struct machine quiet = {0.03, 0.01, 0}, shared = {0.03, 0.01, 0.25};

static uint64_t seed;
static FILE *file;
static char *text;
static size_t size;

static void begin_run(const char *label, const char *env, int rows)
{
	if (!file)
		file = open_memstream(&text, &size);
	fprintf(file, "osgauge-results 1\nenv label %s\n%s", label, env);
	for (int row = 0; row < rows; row++)
		fprintf(file, "metric r%d ns lower headline - 1 S | R\n", row);
}

/* Compares the runs that were written, and forgets them. */
static struct comparison compare_runs(double threshold)
{
	struct results results = {0};
	struct read_error error;

	fclose(file);
	file = NULL;
	if (!read_bytes(&results, "simulated", text, size, &error)) {
		printf("# %s\n", error.text);
		exit(2);
	}
	results_finish(&results);
	const struct comparison comparison = compare_configs(
	    &results, 0, 1, (struct compare_options){.threshold = threshold});

	results_free(&results);
	free(text);
	return comparison;
}

static void add_values(const char *name, double level, double deviation)
{
	for (int round = 1; round <= ROUNDS; round++)
		fprintf(file, "value %d %s %f -\n", round, name,
		        100 * exp(level + deviation * random_normal(&seed)));
}

/* The factor is on the first row. The control feels a neighbour half as much as rows. */
static void add_run(const char *label, struct machine machine, double factor)
{
	const double spell =
	    random_unit(&seed) < machine.spells ? 0.4 * random_unit(&seed) : 0;

	begin_run(label, "", ROWS);
	for (int row = 0; row < ROWS; row++)
		add_values((char[]){'r', (char)('0' + row), 0},
		           spell + machine.runs * random_normal(&seed) +
		               (row ? 0 : log(factor)),
		           machine.rounds);
	fputs("metric control/c ns lower control - 9 C | C\n", file);
	add_values("control/c", spell / 2, 0.005);
	fputs("end complete 1\n", file);
}

/* Shares of the comparisons: by the first row's verdict, and with any other blamed. */
struct rates {
	double found, same, alarms;
	double covered; /* the share of unchanged rows whose interval holds 0 */
};

static struct rates simulate(struct machine machine, int runs, double factor)
{
	const int trials = 300;
	struct rates rates = {0};

	seed = 1;
	for (int trial = 0; trial < trials; trial++) {
		for (int run = 0; run < 2 * runs; run++)
			add_run(run < runs ? "base" : "new", machine,
			        run < runs ? 1 : factor);
		struct comparison all = compare_runs(0);
		const bool found = all.changes[0].verdict == VERDICT_WORSE;

		rates.found += (double)found / trials;
		rates.same += (double)(all.changes[0].verdict == VERDICT_SAME) / trials;
		rates.alarms +=
		    (double)(all.tally[VERDICT_WORSE] + all.tally[VERDICT_BETTER] >
		             (factor > 1 && found)) /
		    trials;
		for (int row = 1; row < ROWS; row++)
			rates.covered += (double)(all.changes[row].bounds.low < 0 &&
			                          all.changes[row].bounds.high > 0) /
			                 (trials * (ROWS - 1));
		comparison_free(&all);
	}
	printf("# %d runs, x%.3f: found %.2f, same %.2f, alarms %.3f, covered %.3f\n",
	       runs, factor, rates.found, rates.same, rates.alarms, rates.covered);
	return rates;
}

static void check_power(struct machine machine, double factor, double first, double last)
{
	static const int runs[] = {1, 2, 3, 5};
	double before = first;

	for (size_t i = 0; i < COUNT(runs); i++) {
		const struct rates rates = simulate(machine, runs[i], factor);

		CHECK(rates.found > before);
		CHECK(rates.alarms <= 0.04);
		before = rates.found;
	}
	CHECK(before > last);
}

static void power_grows_with_runs(void)
{
	check_power(quiet, 1.06, 0.1, 0.97);
}

static void power_grows_although_some_runs_are_disturbed(void)
{
	check_power(shared, 1.08, 0.2, 0.8);
}

static void runs_that_vary_more_than_their_rounds_raise_few_alarms(void)
{
	const struct rates rates = simulate((struct machine){0.01, 0.05, 0}, 3, 1);

	CHECK(rates.alarms <= 0.04);
	CHECK_NEAR(rates.covered, 0.955, 0.025);
}

static void a_change_at_the_threshold_is_seldom_the_same(void)
{
	CHECK(simulate(quiet, 1, 1.05).same <= 0.04);
	CHECK(simulate(quiet, 3, 1.05).same <= 0.04);
	CHECK(simulate(quiet, 3, 1).same >= 0.9);
}

/* As ab --check does, but with a look after every pair or so. */
static enum verdict first_verdict(const char *env, double factor, double threshold)
{
	double values[2][MOST_PAIRS];
	enum verdict verdict = VERDICT_UNCLEAR;

	for (int i = 0; i < MOST_PAIRS; i++) {
		const double drift = 0.2 * random_normal(&seed);

		values[0][i] = 100 * exp(drift + 0.03 * random_normal(&seed));
		values[1][i] = 100 * exp(drift + 0.03 * random_normal(&seed)) * factor;
	}
	for (int pairs = 6; pairs <= MOST_PAIRS && verdict == VERDICT_UNCLEAR;
	     pairs += 1 + pairs / 10) {
		for (int side = 0; side < 2; side++) {
			begin_run(side ? "new" : "base", env, 1);
			for (int i = 0; i < pairs; i++)
				fprintf(file, "value %d r0 %f -\n", i + 1,
				        values[side][i]);
			fputs("end complete 1\n", file);
		}
		struct comparison comparison = compare_runs(threshold);

		verdict = comparison.changes[0].verdict;
		comparison_free(&comparison);
	}
	return verdict;
}

static double share_stopped(const char *env, double factor, double threshold,
                            enum verdict verdict)
{
	const int trials = 300;
	double count = 0;

	seed = 1;
	for (int trial = 0; trial < trials; trial++)
		count += first_verdict(env, factor, threshold) == verdict;
	printf("# x%.3f: %.3f %s\n", factor, count / trials, verdict_words[verdict]);
	return count / trials;
}

static void stopping_when_decided_keeps_the_error_rates(void)
{
	const char *fixed = "env pair 1\n", *stopping = "env pair 1\nenv limit 60\n";

	CHECK(share_stopped(stopping, 1, 0.001, VERDICT_WORSE) <= 0.01);
	CHECK(share_stopped(stopping, 1.02, 0.02, VERDICT_SAME) <= 0.025);
	CHECK(share_stopped(stopping, 1.025, 0.01, VERDICT_WORSE) >= 0.9);
	/* The looks are many enough to break a test that is not made for them. */
	CHECK(share_stopped(fixed, 1, 0.001, VERDICT_WORSE) > 0.03);
	CHECK(share_stopped(fixed, 1.02, 0.02, VERDICT_SAME) > 0.05);
}

int main(void)
{
	RUN(power_grows_with_runs);
	RUN(power_grows_although_some_runs_are_disturbed);
	RUN(runs_that_vary_more_than_their_rounds_raise_few_alarms);
	RUN(a_change_at_the_threshold_is_seldom_the_same);
	RUN(stopping_when_decided_keeps_the_error_rates);
	return TESTS_STATUS;
}
