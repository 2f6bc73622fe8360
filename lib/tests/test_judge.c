/* Verdicts and the gate on made-up results files, with their machines' faults. */
#include <stdlib.h>

#include "judge/compare.h"
#include "judge/gate.h"
#include "results/read.h"
#include "tests/check.h"

/* A run of the rows p/a and p/b, and a control. A factor of 0 is taken as 1. */
struct made_up {
	const char *env, *marks, *unit;
	double a, whole_a; /* factors on p/a; the second only on its whole spans */
	double machine;    /* slows all whole spans, the control's too */
	double mhz;        /* if set, there are undisturbed values, which follow it */
	double wander;     /* of that clock */
	bool lacks_a;
	int rounds;
};

enum { A, B };

static uint64_t seed = 1;
static struct results results;
static struct comparison comparison;

static double or_one(double factor)
{
	return factor > 0 ? factor : 1;
}

static void write_value(FILE *file, const struct made_up *run, int round, int row)
{
	const double mhz =
	    or_one(run->mhz) * (1 + run->wander * (random_unit(&seed) - 0.5));
	const double calm = 100 * (row == A ? or_one(run->a) : 1) *
	                    (run->mhz > 0 ? 3000 / mhz : 1) *
	                    (1 + 0.01 * random_unit(&seed));

	fprintf(file, "value %d p/%c %f - %s", round, "ab"[row],
	        calm * or_one(run->machine) * (row == A ? or_one(run->whole_a) : 1),
	        run -> marks ? run -> marks : "");
	if (run->mhz > 0)
		fprintf(file, " calm=%f,40,%.0f,1,1", calm, mhz);
	fputc('\n', file);
}

static void write_run(FILE *file, const char *label, struct made_up run)
{
	const char *unit = run.unit ? run.unit : "ns";

	fprintf(file,
	        "osgauge-results 1\nenv label %s\nenv calm_level.1 1\n"
	        "metric p/a %s lower headline - 1 S | A\nmetric p/b %s lower headline - "
	        "1 S | B\n"
	        "metric control/c %s lower control - 9 C | C\n",
	        label, unit, unit, unit);
	for (int round = 1; round <= (run.rounds ? run.rounds : 20); round++) {
		for (int row = run.lacks_a; row <= B; row++)
			write_value(file, &run, round, row);
		if (!run.unit)
			fprintf(file, "value %d control/c %f -\n", round,
			        50 * or_one(run.machine) * 3000 /
			            (run.mhz > 0 ? run.mhz : 3000) *
			            (1 + 0.01 * random_unit(&seed)));
	}
	fprintf(file, "%s\nend complete 1\n", run.env ? run.env : "");
}

/* Returns the gate's status. */
static int compare_with(struct made_up base, struct made_up new,
                        struct compare_options options)
{
	struct read_error error;
	char *text;
	size_t size;
	FILE *file = open_memstream(&text, &size);

	write_run(file, "base", base);
	write_run(file, "new", new);
	fclose(file);
	results_free(&results);
	comparison_free(&comparison);
	if (!read_bytes(&results, "made up", text, size, &error)) {
		printf("# %s\n", error.text);
		exit(2);
	}
	free(text);
	results_finish(&results);
	comparison = compare_configs(&results, 0, 1, options);
	return check_status(&results, &comparison, options.only != NULL);
}

#define RUN_OF(...) ((struct made_up){__VA_ARGS__})
#define PLAIN RUN_OF(0)

static int compare(struct made_up base, struct made_up new)
{
	return compare_with(base, new, (struct compare_options){0});
}

static const struct change *row_of(int row)
{
	const uint32_t metric =
	    dictionary_find(&results.metric_names, row == A ? "p/a" : "p/b");
	const struct change *change = comparison.changes;

	while (change->metric != metric)
		change++;
	return change;
}

static bool verdicts_are(enum verdict a, enum verdict b)
{
	return row_of(A)->verdict == a && row_of(B)->verdict == b;
}

static void a_loss_fails_the_gate_and_a_gain_passes(void)
{
	CHECK(compare(PLAIN, PLAIN) == CHECK_GOOD &&
	      verdicts_are(VERDICT_SAME, VERDICT_SAME));
	CHECK(compare(PLAIN, RUN_OF(.a = 1.2)) == CHECK_BAD);
	CHECK(verdicts_are(VERDICT_WORSE, VERDICT_SAME) &&
	      comparison.tally[VERDICT_SAME] == 1);
	CHECK_NEAR(row_of(A)->change, 0.2, 0.01);
	CHECK(compare(PLAIN, RUN_OF(.a = 0.8)) == CHECK_GOOD);
	CHECK(verdicts_are(VERDICT_BETTER, VERDICT_SAME));
}

static void neither_typing_the_default_nor_choosing_rows_changes_a_verdict(void)
{
	for (int step = 0; step < 60; step++) {
		const struct made_up base = {.env = step % 2 ? "env pair 1" : ""};
		const struct made_up new = {base.env, .a = 1 + step / 600.0};
		const uint64_t before = seed;
		const int status = compare(base, new);
		const enum verdict verdict = row_of(A)->verdict;

		seed = before;
		CHECK(compare_with(base, new,
		                   (struct compare_options){.threshold = 0.05}) ==
		      status);
		CHECK(row_of(A)->verdict == verdict);
		seed = before;
		compare_with(base, new, (struct compare_options){.only = "p/a"});
		CHECK(comparison.change_count == 1 && row_of(A)->verdict == verdict);
	}
}

static void a_row_that_the_new_side_lacks_does_not_pass(void)
{
	CHECK(compare(PLAIN, RUN_OF(.lacks_a = true)) == CHECK_SKIP);
	CHECK(compare(PLAIN, RUN_OF(.env = "skip p/a it sleeps", .lacks_a = true)) ==
	      CHECK_SKIP);
	CHECK(compare(PLAIN, RUN_OF(.env = "fail 1 p/a it broke", .lacks_a = true)) ==
	      CHECK_BAD);
	CHECK(compare(PLAIN, RUN_OF(.env = "fail 21 p/a it broke once")) == CHECK_BAD);
	CHECK(verdicts_are(VERDICT_FAILED, VERDICT_SAME));
	CHECK(compare(RUN_OF(.lacks_a = true), PLAIN) == CHECK_GOOD);
	CHECK(compare_with(PLAIN, RUN_OF(.lacks_a = true),
	                   (struct compare_options){.only = "p/b"}) == CHECK_GOOD);
}

static void a_large_loss_does_not_pass_for_want_of_evidence(void)
{
	CHECK(compare(PLAIN, RUN_OF(.a = 2, .rounds = 1)) == CHECK_SKIP);
	CHECK(verdicts_are(VERDICT_UNTESTED, VERDICT_UNTESTED));
	CHECK(compare(RUN_OF(.rounds = 2), RUN_OF(.a = 1.055, .rounds = 2)) ==
	      CHECK_SKIP);
	CHECK(is_suspect(&results, &comparison, row_of(A)) && !comparison.disturbed);
}

static void only_an_unclear_loss_is_suspect_in_either_direction(void)
{
	compare(PLAIN, PLAIN);
	struct change row = *row_of(A);

	row.verdict = VERDICT_UNCLEAR;
	for (int higher = 0; higher < 2; higher++) {
		results.metrics[row.metric].better =
		    higher ? BETTER_HIGHER : BETTER_LOWER;
		row.change = higher ? -0.2 : 0.2;
		CHECK(is_suspect(&results, &comparison, &row));
		row.change = -row.change;
		CHECK(!is_suspect(&results, &comparison, &row));
	}
}

static void the_machine_is_not_blamed_on_the_kernel(void)
{
	CHECK(compare(PLAIN, RUN_OF(.a = 1.15, .machine = 1.1)) == CHECK_SKIP);
	CHECK(comparison.disturbed && row_of(A)->doubt == DOUBT_DRIFT);
	CHECK(compare(PLAIN, RUN_OF(.env = "env stolen 16", .a = 1.15)) == CHECK_SKIP);
	CHECK(compare(PLAIN, RUN_OF(.env = "env stolen 16", .a = 2)) == CHECK_BAD);
	compare(RUN_OF(.env = "env cpu one"),
	        RUN_OF(.env = "env cpu other", .machine = 1.2));
	CHECK(verdicts_are(VERDICT_WORSE, VERDICT_WORSE));
}

static void undisturbed_values_see_through_drift(void)
{
	CHECK(compare(RUN_OF(.mhz = 3000),
	              RUN_OF(.mhz = 3000, .a = 1.07, .machine = 1.3)) == CHECK_BAD);
	CHECK(verdicts_are(VERDICT_WORSE, VERDICT_SAME) &&
	      row_of(A)->basis == UNDISTURBED);
}

static void whole_spans_can_make_a_row_worse(void)
{
	CHECK(compare(RUN_OF(.mhz = 3000), RUN_OF(.mhz = 3000, .whole_a = 1.3)) ==
	      CHECK_BAD);
	CHECK(verdicts_are(VERDICT_WORSE, VERDICT_SAME) &&
	      row_of(A)->basis == WHOLE_SPAN);
}

static void a_competitor_earns_no_verdict(void)
{
	const struct made_up crowded = {.marks = "busy", .mhz = 3000, .a = 2.5};

	CHECK(compare(RUN_OF(.mhz = 3000), crowded) == CHECK_SKIP);
	CHECK(row_of(A)->verdict == VERDICT_UNCLEAR &&
	      row_of(A)->doubt == DOUBT_COMPETITOR);
	CHECK(comparison.machine.busy[1] && !comparison.machine.busy[0]);
	CHECK(compare(crowded, RUN_OF(.mhz = 3000)) == CHECK_SKIP);
}

static void a_lasting_loss_of_clock_speed_does_not_pass(void)
{
	CHECK(compare(RUN_OF(.mhz = 3000, .wander = 0.08),
	              RUN_OF(.mhz = 2610, .wander = 0.08)) == CHECK_SKIP);
	CHECK(comparison.machine.clock_changed && !comparison.tally[VERDICT_WORSE]);
	compare(RUN_OF(.mhz = 3000, .wander = 0.2), RUN_OF(.mhz = 2820, .wander = 0.2));
	CHECK(!comparison.machine.clock_changed &&
	      verdicts_are(VERDICT_SAME, VERDICT_SAME));
	/* Sides that take turns share the wander. */
	CHECK(compare(RUN_OF(.env = "env pair 1", .mhz = 3000),
	              RUN_OF(.env = "env pair 1", .mhz = 2610)) == CHECK_BAD);
}

static void cpus_that_a_host_has_moved_earn_no_verdict(void)
{
	const struct made_up near = {.env = "env virtual kvm", .marks = "distance=25"};

	compare(near,
	        RUN_OF(.env = "env virtual kvm", .marks = "distance=100", .a = 1.3));
	CHECK(row_of(A)->verdict == VERDICT_UNCLEAR && row_of(A)->doubt == DOUBT_PLACING);
	CHECK(compare(near, RUN_OF(.env = "env virtual kvm", .marks = "distance=26",
	                           .a = 1.3)) == CHECK_BAD);
	CHECK(compare(RUN_OF(.env = "env virtual none", .marks = "distance=25"),
	              RUN_OF(.env = "env virtual none", .marks = "distance=100",
	                     .a = 1.3)) == CHECK_BAD);
}

static void counts_have_a_lower_threshold_and_one_way_of_counting(void)
{
	const char *plugin = "env accel count\nenv counting plugin";
	const struct made_up new = {plugin, .unit = "insn", .a = 1.04, .rounds = 6};

	CHECK(compare(RUN_OF(.env = plugin, .unit = "insn", .rounds = 6), new) ==
	      CHECK_BAD);
	CHECK(comparison.counted && comparison.threshold < 0.04);
	CHECK(compare(RUN_OF(.env = "env accel count", .unit = "insn"), new) ==
	      CHECK_SKIP);
	CHECK(row_of(A)->verdict == VERDICT_UNTESTED &&
	      row_of(A)->doubt == DOUBT_COUNTING);
}

static void only_runs_that_took_turns_are_pairs(void)
{
	compare(RUN_OF(.env = "env pair 1"), RUN_OF(.env = "env pair 1"));
	CHECK(comparison.paired);
	compare(RUN_OF(.env = "env pair 1"), RUN_OF(.env = "env pair 2"));
	CHECK(!comparison.paired);
}

int main(void)
{
	RUN(a_loss_fails_the_gate_and_a_gain_passes);
	RUN(neither_typing_the_default_nor_choosing_rows_changes_a_verdict);
	RUN(a_row_that_the_new_side_lacks_does_not_pass);
	RUN(a_large_loss_does_not_pass_for_want_of_evidence);
	RUN(only_an_unclear_loss_is_suspect_in_either_direction);
	RUN(the_machine_is_not_blamed_on_the_kernel);
	RUN(undisturbed_values_see_through_drift);
	RUN(whole_spans_can_make_a_row_worse);
	RUN(a_competitor_earns_no_verdict);
	RUN(a_lasting_loss_of_clock_speed_does_not_pass);
	RUN(cpus_that_a_host_has_moved_earn_no_verdict);
	RUN(counts_have_a_lower_threshold_and_one_way_of_counting);
	RUN(only_runs_that_took_turns_are_pairs);
	results_free(&results);
	comparison_free(&comparison);
	return TESTS_STATUS;
}
