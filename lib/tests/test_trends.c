/* Known changes in seeded series, and trend's agreement with compare. */
#include <stdlib.h>

#include "judge/gate.h"
#include "report/trend/findings.h"
#include "results/read.h"
#include "tests/check.h"

enum { SERIES = 40 };

/* The first row is 100, and from a point on changes by a factor. The others are flat. */
struct plan {
	uint32_t points, rows, rounds;
	double noise, memory; /* between points; how much of one's luck the next keeps */
	uint32_t at, until; /* the first point that differs, and the first that is back */
	uint32_t slope;     /* the points that it takes to get there */
	uint32_t period;    /* if set, only every so many points differ */
	double factor, threshold;
	double slow_share; /* of the points, at random, take twice as long */
	bool higher_is_better;
};

static uint64_t seed;

static double planted(struct plan plan, uint32_t point)
{
	if (!(plan.factor > 0) || point < plan.at ||
	    (plan.until && point >= plan.until) ||
	    (plan.period && (point - plan.at) % plan.period))
		return 1;
	return 1 +
	       (plan.factor - 1) * fmin((point - plan.at + 1.0) / fmax(plan.slope, 1), 1);
}

static struct results results_of(struct plan plan)
{
	struct results results = {0};
	struct read_error error;
	char *text;
	size_t size;
	FILE *out = open_memstream(&text, &size);

	fputs("label run metric unit better value\n", out);
	for (uint32_t row = 0; row < plan.rows; row++) {
		double luck = random_normal(&seed);

		for (uint32_t point = 0; point < plan.points; point++) {
			luck = plan.memory * luck +
			       sqrt(1 - plan.memory * plan.memory) * random_normal(&seed);
			const double mode =
			    plan.slow_share > 0 && random_unit(&seed) < plan.slow_share
			        ? 2
			        : 1;

			for (uint32_t round = 0; round < plan.rounds || !round; round++)
				fprintf(
				    out, "n%u 1 m%u %s %.4f\n", point, row,
				    plan.higher_is_better ? "MB/s higher" : "ns lower",
				    100 * mode * (row ? 1 : planted(plan, point)) *
				        exp(plan.noise *
				            (plan.rounds ? random_normal(&seed) : luck)));
		}
	}
	fclose(out);
	CHECK(read_bytes(&results, "nights", (const uint8_t *)text, size, &error));
	results_finish(&results);
	free(text);
	return results;
}

/* Counts of series. */
struct score {
	unsigned with[EVENT_KINDS]; /* such an event in the first row */
	unsigned found, placed, sized, false_alarms, bad, good;
	double reach;
};

static void mark(struct score *score, struct plan plan, const struct findings *findings)
{
	bool with[EVENT_KINDS] = {false}, found = false, alarm = false;

	for (size_t i = findings->count; i--;) {
		const struct event *event = &findings->at[i];
		const bool real = !event->change.metric && plan.factor > 0,
		           judged = event->kind != SPIKE &&
		                    event->change.verdict <= VERDICT_BETTER;

		alarm |= judged && !real;
		with[event->kind] |= real;
		if (!real || found || !judged)
			continue;
		found = true;
		score->placed += event->at == plan.at;
		score->sized += fabs(log((1 + event->change.change) / plan.factor)) <
		                3 * plan.noise + 0.01;
	}
	for (size_t kind = 0; kind < EVENT_KINDS; kind++)
		score->with[kind] += with[kind];
	score->found += found;
	score->false_alarms += alarm;
	score->reach += findings->reach_count ? findings->reaches[0] / SERIES : 0;
}

static struct score try(struct plan plan)
{
	struct score score = {0};

	plan.rows += !plan.rows;
	for (int i = 0; i < SERIES; i++) {
		struct results results = results_of(plan);
		struct history history = history_of(&results);
		struct findings findings = find_in(
		    &history, (struct compare_options){.threshold = plan.threshold});
		const int status = check_status(&results, &findings.now, false);

		mark(&score, plan, &findings);
		score.bad += status == CHECK_BAD;
		score.good += status == CHECK_GOOD;
		findings_free(&findings);
		results_free(&results);
	}
	if (getenv("SHOW_SCORES"))
		printf("# %u points: %u found, %u placed, %u sized, %u false; kinds %u "
		       "%u %u, recent %u, spike %u; gate %u bad, %u good; reach %.3f\n",
		       plan.points, score.found, score.placed, score.sized,
		       score.false_alarms, score.with[STEP], score.with[GRADUAL],
		       score.with[INTERMITTENT], score.with[RECENT], score.with[SPIKE],
		       score.bad, score.good, score.reach);
	return score;
}

static bool most(unsigned count)
{
	return count >= 0.9 * SERIES;
}

static bool few(unsigned count)
{
	return count <= 0.05 * SERIES;
}

static void steps_are_found_placed_and_sized(void)
{
	static const struct plan plans[] = {
	    {3, 4, 10, .noise = 0.01, .at = 1, .factor = 1.2},
	    {8, 4, 10, .noise = 0.01, .at = 7, .factor = 0.8, .higher_is_better = true},
	    {12, .noise = 0.02, .at = 6, .factor = 1.2},
	    {200, 4, .noise = 0.02, .at = 150, .factor = 1.12},
	    {60, .noise = 0.002, .at = 30, .factor = 1.03, .threshold = 0.02},
	};

	for (size_t i = 0; i < COUNT(plans); i++) {
		const struct score score = try(plans[i]);

		CHECK(most(score.placed) && most(score.sized) && most(score.bad));
		CHECK(few(score.false_alarms));
	}
}

static void what_is_not_worse_now_passes(void)
{
	const struct score gain = try(
	                       (struct plan){30, .noise = 0.01, .at = 15, .factor = 0.8}),
	                   mended = try((struct plan){40, .noise = 0.01, .at = 15,
	                                              .until = 25, .factor = 1.3}),
	                   slight = try((struct plan){60, .noise = 0.002, .at = 30,
	                                              .factor = 1.03});

	CHECK(most(gain.found) && most(gain.good));
	CHECK(most(mended.found) && most(mended.good));
	CHECK(!slight.found && slight.good == SERIES);
	/* A gain that is lost again is a loss. */
	CHECK(most(
	    try((struct plan){40, .noise = 0.01, .at = 15, .until = 25, .factor = 0.7})
	        .bad));
}

static void a_creep_is_one_gradual_change(void)
{
	static const struct plan plans[] = {
	    {10, .noise = 0.01, .at = 1, .slope = 9},
	    {10, .noise = 0.025, .at = 1, .slope = 9},
	    {15, .noise = 0.03, .at = 1, .slope = 14},
	    {30, .noise = 0.03, .at = 1, .slope = 29},
	    {30, 1, 8, .noise = 0.02, .at = 1, .slope = 29},
	    {20, .at = 1, .slope = 19},
	    {100, .noise = 0.02, .at = 40, .slope = 15},
	    {100, .noise = 0.01, .at = 90, .slope = 10},
	};

	for (size_t i = 0; i < COUNT(plans); i++) {
		struct plan plan = plans[i];

		plan.factor = 1.3;
		const struct score score = try(plan);

		CHECK(most(score.found) && most(score.bad));
		CHECK(score.with[GRADUAL] >= 0.8 * SERIES && score.sized >= 0.8 * SERIES);
	}
}

static void a_loss_that_comes_and_goes_is_a_loss(void)
{
	for (uint32_t i = 0; i < 4; i++) {
		const struct score score =
		    try((struct plan){40 + i % 2, .noise = 0.015, .at = 21,
		                      .period = 2 + i / 2, .factor = 1.25});

		CHECK(most(score.with[INTERMITTENT]) && most(score.placed) &&
		      most(score.bad));
	}
	CHECK(most(
	    try((struct plan){11, .noise = 0.01, .at = 6, .period = 2, .factor = 1.5})
	        .bad));
	/* With so little before it, only its regular beat tells it from chance. */
	CHECK(most(
	    try((struct plan){30, .noise = 0.015, .at = 3, .period = 2, .factor = 1.25})
	        .bad));
}

static void a_spike_is_no_step_and_the_last_may_be_either(void)
{
	const struct score past = try((struct plan){30, .noise = 0.01, .at = 12,
	                                            .until = 14, .factor = 1.5}),
	                   last = try(
	                       (struct plan){30, .noise = 0.01, .at = 29, .factor = 1.5}),
	                   tested = try((struct plan){30, 1, 10, .noise = 0.01, .at = 29,
	                                              .factor = 1.5});

	CHECK(most(past.with[SPIKE]) && few(past.found) && most(past.good));
	CHECK(most(last.with[RECENT]) && !last.good && few(last.bad));
	CHECK(most(tested.bad));
}

static void noise_alone_shows_no_change(void)
{
	static const struct plan plans[] = {
	    {6, 10, 5, .noise = 0.1},
	    {12, 10, .noise = 0.1},
	    {100, 10, .noise = 0.05},
	    {100, 10, .noise = 0.03, .memory = 0.5},
	    {100, .noise = 0.02, .slow_share = 0.2},
	};

	for (size_t i = 0; i < COUNT(plans); i++) {
		const struct score score = try(plans[i]);

		CHECK(few(score.false_alarms) && few(score.bad));
	}
}

/* What it says that it could have seen, it does see; and a third of that it does not. */
static void the_reach_is_true(void)
{
	struct plan plan = {30, .noise = 0.05, .at = 27};
	const double reach = try(plan).reach;

	plan.factor = 1 + 1.5 * reach;
	CHECK(try(plan).bad >= 0.8 * SERIES);
	plan.factor = 1 + reach / 3;
	CHECK(try(plan).bad <= 0.2 * SERIES);
}

static void two_points_get_the_verdicts_of_compare(void)
{
	unsigned seen[VERDICTS] = {0};

	for (int i = 0; i < 300; i++) {
		const struct compare_options options = {.threshold = 0.03 * (i % 3)};
		struct results results =
		    results_of((struct plan){2, 1, 1 + i % 11, .noise = 0.02, .at = 1,
		                             .factor = 0.85 + 0.3 * random_unit(&seed),
		                             .higher_is_better = i % 2});
		struct history history = history_of(&results);
		struct findings findings = find_in(&history, options);
		struct comparison comparison = compare_configs(&results, 0, 1, options);
		const struct change *wanted = comparison.changes,
		                    *now = findings.now.changes;

		seen[wanted->verdict]++;
		CHECK(now->verdict == wanted->verdict && now->change == wanted->change);
		CHECK((findings.count && findings.at->change.verdict <= VERDICT_BETTER) ==
		      (wanted->verdict <= VERDICT_BETTER));
		CHECK(check_status(&results, &findings.now, false) ==
		      check_status(&results, &comparison, false));
		comparison_free(&comparison);
		findings_free(&findings);
		results_free(&results);
	}
	for (size_t verdict = 0; verdict <= VERDICT_UNTESTED; verdict++)
		CHECK(seen[verdict] >= 10);
}

/* The method was developed on seed 1. */
int main(int argc, char **argv)
{
	seed = argc > 1 ? strtoull(argv[1], NULL, 10) : 2027;
	RUN(steps_are_found_placed_and_sized);
	RUN(what_is_not_worse_now_passes);
	RUN(a_creep_is_one_gradual_change);
	RUN(a_loss_that_comes_and_goes_is_a_loss);
	RUN(a_spike_is_no_step_and_the_last_may_be_either);
	RUN(noise_alone_shows_no_change);
	RUN(the_reach_is_true);
	RUN(two_points_get_the_verdicts_of_compare);
	return TESTS_STATUS;
}
