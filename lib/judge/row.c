#include "judge/row.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "judge/machine.h"
#include "results/units.h"

/* Of any false alarm, were every row off by half the threshold. */
#define RISK 0.1

/* Even a lone row shares the risk with so many, as "ab --check" looks that often. */
#define FEWEST_TESTS 10

/* Three printed digits of a figure, and of its clock speed, can be off by this. */
#define PRINTED_ROUNDING 0.007

/* Details include sizes at a cache's edge, which a few steady rounds do not vouch for. */
#define DETAIL_SPREAD 0.05

/* Cache lines that pass in under one operation in ten are the timer's and the like. */
#define LEAST_MOVES 0.1

static struct question question_for(const struct results *results,
                                    const struct comparison *comparison, uint32_t index,
                                    enum basis basis, double tests)
{
	const struct metric *metric = &results->metrics[index];
	const bool stopped_when_decided = config_env(results, comparison->new, "limit");
	struct question asked = {comparison->threshold,
	                         RISK / fmax(tests, FEWEST_TESTS) /
	                             (stopped_when_decided ? FEWEST_TESTS : 1),
	                         .higher_is_better = metric->better == BETTER_HIGHER};

	if (is_clockless(metric->unit)) {
		asked.noise = NOISE_OF_COUNTS;
		asked.resolution = strcmp(metric->unit, "moves") ? 0 : LEAST_MOVES;
		return asked;
	}
	asked.paired = comparison->paired;
	asked.noise = basis == UNDISTURBED && metric->role == ROLE_HEADLINE
	                  ? NOISE_OF_CORE
	                  : NOISE_OF_MACHINE;
	asked.spread = metric->role == ROLE_HEADLINE ? 0 : DETAIL_SPREAD;
	if (basis == WHOLE_SPAN && metric->role != ROLE_CONTROL) {
		asked.spread = fmax(asked.spread, comparison->machine.spread);
		asked.drift = log1p(comparison->machine.drift);
	}
	return asked;
}

static bool can_be_tested(struct series series, const struct estimate *estimate)
{
	return !(estimate->marks & (MARK_BOUND | MARK_NO_SPAN)) &&
	       (series.count > 1 || series.values->printed == PRINTED_INTERVAL);
}

/* Gives the row the verdict's findings, in place of its bare figures. */
static void test_row(struct change *row, const struct results *results,
                     const struct series sides[2], struct question asked)
{
	const struct sample base = sample_of(results, sides[0], asked.paired),
	                    new = sample_of(results, sides[1], asked.paired);

	asked.quantile = sides[0].quantile;
	asked.drift += PRINTED_ROUNDING * (row->base.printed + row->new.printed);
	const struct judgement found = find_verdict(base, new, asked);

	row->verdict = found.verdict;
	row->base.median = found.figures[0];
	row->new.median = found.figures[1];
	row->bounds = found.bounds;
	row->reach = found.reach;
	row->by_total = found.by_total;
	free((void *)base.at);
	free((void *)new.at);
}

static struct change judge_on(const struct results *results,
                              const struct comparison *comparison, uint32_t index,
                              enum basis basis, const struct series sides[2],
                              double tests)
{
	const struct metric *metric = &results->metrics[index];
	struct change row = unjudged(index, VERDICT_MISSING);

	row.base = estimate_of(sides[0]);
	row.new = estimate_of(sides[1]);
	row.basis = basis;
	if (!sides[0].count || !sides[1].count)
		return row;
	struct question asked = question_for(results, comparison, index, basis, tests);
	const double drift = asked.drift,
	             placing = placing_drift(results, comparison, sides);
	const bool timed = asked.noise != NOISE_OF_COUNTS;
	const bool busy = timed && !comparison->paired &&
	                  (comparison->machine.busy[0] || comparison->machine.busy[1] ||
	                   (row.base.marks | row.new.marks) & MARK_BUSY);
	/* A percentile can have two levels far apart, and keep to one for a while. */
	const bool thin_tail =
	    timed && metric->owner != NOT_FOUND &&
	    min_u64(sides[0].count, sides[1].count) < FEWEST_FOR_INTERVAL;

	asked.drift += placing;
	row.verdict = VERDICT_UNTESTED;
	if (metric->better != BETTER_NONE && can_be_tested(sides[0], &row.base) &&
	    can_be_tested(sides[1], &row.new))
		test_row(&row, results, sides, asked);
	row.change = change_between(row.base.median, row.new.median);
	if (is_changed(row.verdict) &&
	    (busy || thin_tail || metric->role == ROLE_CONTROL))
		row.verdict = VERDICT_UNCLEAR;
	if (busy)
		row.reach = INFINITY;
	if (row.verdict == VERDICT_UNCLEAR && busy)
		row.doubt = DOUBT_COMPETITOR;
	else if (row.verdict == VERDICT_UNCLEAR && asked.drift > comparison->threshold)
		row.doubt = placing > drift ? DOUBT_PLACING : DOUBT_DRIFT;
	return row;
}

/* Undisturbed batches can miss a stall, or be too few. The whole spans hold all. */
static struct change heed_whole_spans(struct change calm, struct change whole)
{
	if (calm.verdict == VERDICT_WORSE || whole.verdict == VERDICT_UNTESTED)
		return calm;
	if (whole.verdict == VERDICT_WORSE || calm.verdict == VERDICT_UNTESTED)
		return whole;
	if (calm.verdict == VERDICT_SAME)
		return whole.by_total || is_changed(whole.verdict) ? whole : calm;
	return calm.verdict == VERDICT_UNCLEAR && !calm.by_total &&
	               whole.verdict < VERDICT_UNCLEAR
	           ? whole
	           : calm;
}

/* The plugin also counts what the guest's clock once missed, or weighs it otherwise. */
static bool were_counted_alike(const struct results *results,
                               const struct comparison *comparison)
{
	return !config_env(results, comparison->base, "accel") ||
	       !config_env(results, comparison->new, "accel") ||
	       config_env(results, comparison->base, "counting") ==
	           config_env(results, comparison->new, "counting");
}

struct change judge_row(const struct results *results,
                        const struct comparison *comparison, uint32_t metric,
                        double tests)
{
	struct series whole[2], calm[2];
	bool undisturbed = results_basis(results, metric, comparison->base,
	                                 comparison->new) == UNDISTURBED;

	for (int i = 0; i < 2; i++) {
		whole[i] = series_of(results, &comparison->sets[i], metric, WHOLE_SPAN);
		calm[i] = series_of(results, &comparison->sets[i], metric, UNDISTURBED);
		undisturbed &= is_enough_calm(calm[i].count, whole[i].count);
	}
	struct change row =
	    judge_on(results, comparison, metric, WHOLE_SPAN, whole, tests);

	if (undisturbed)
		row = heed_whole_spans(
		    judge_on(results, comparison, metric, UNDISTURBED, calm, tests), row);
	if (row.verdict < VERDICT_UNTESTED && !were_counted_alike(results, comparison)) {
		row.verdict = VERDICT_UNTESTED;
		row.doubt = DOUBT_COUNTING;
		row.bounds = (struct interval){NAN, NAN};
	}
	for (int i = 0; i < 2; i++) {
		series_free(whole[i]);
		series_free(calm[i]);
	}
	return row;
}
