/* The verdict on one metric, with what the machine beneath it could explain. */
#include <stdlib.h>
#include <string.h>

#include "judge/comparison.h"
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

/* As a logarithm: how much of a row's change the placing of its CPUs could explain. */
static double placing_drift(const struct results *results,
                            const struct comparison *comparison, double from, double to)
{
	const char *host = config_env(results, comparison->new, "virtual");

	/* On bare metal, or between unlike CPUs, the distance is a true difference. */
	if (comparison->paired || comparison->machine.unlike || !host ||
	    !strcmp(host, "none"))
		return 0;
	/* At worst, a row does nothing but pass cache lines. */
	return from > 0 && to > 0 ? fabs(log(to / from)) : 0;
}

static bool can_be_tested(const struct evidence *side)
{
	return !(side->estimate.marks & (MARK_BOUND | MARK_NO_SPAN)) &&
	       (side->sample.count > 1 || side->sample.at->error > 0);
}

/* The verdict's findings take the place of the bare figures. */
static void test_row(struct change *row, const struct evidence sides[2],
                     struct question asked)
{
	asked.quantile = sides[0].quantile;
	asked.drift += PRINTED_ROUNDING * (row->base.printed + row->new.printed);
	const struct judgement found =
	    find_verdict(sides[0].sample, sides[1].sample, asked);

	row->verdict = found.verdict;
	row->base.figure = found.figures[0];
	row->new.figure = found.figures[1];
	row->bounds = found.bounds;
	row->reach = found.reach;
	row->by_total = found.by_total;
}

static struct change judge_on(const struct results *results,
                              const struct comparison *comparison, uint32_t index,
                              enum basis basis, const struct evidence sides[2],
                              double tests)
{
	const struct metric *metric = &results->metrics[index];
	const size_t fewest = min_u64(sides[0].sample.count, sides[1].sample.count);
	struct change row = unjudged(index, fewest ? VERDICT_UNTESTED : VERDICT_MISSING);

	row.base = sides[0].estimate;
	row.new = sides[1].estimate;
	row.basis = basis;
	if (!fewest)
		return row;
	struct question asked = question_for(results, comparison, index, basis, tests);
	const double drift = asked.drift,
	             placing = placing_drift(results, comparison, sides[0].distance,
	                                     sides[1].distance);
	const bool timed = asked.noise != NOISE_OF_COUNTS;
	const bool busy = timed && !comparison->paired &&
	                  (comparison->machine.busy[0] || comparison->machine.busy[1] ||
	                   (row.base.marks | row.new.marks) & MARK_BUSY);
	/* A percentile can have two levels far apart, and keep to one for a while. */
	const bool thin_tail =
	    timed && metric->owner != NOT_FOUND && fewest < FEWEST_FOR_INTERVAL;

	asked.drift += placing;
	/* Counts need no pairs, but once there are enough, what ran before cancels. */
	asked.paired = comparison->paired && (timed || fewest >= FEWEST_FOR_INTERVAL);
	if (metric->better != BETTER_NONE && can_be_tested(&sides[0]) &&
	    can_be_tested(&sides[1]))
		test_row(&row, sides, asked);
	row.change = change_between(row.base.figure, row.new.figure);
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

/* Another method of counting gives other counts for the same kernel. */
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
	struct evidence whole[2], calm[2];
	bool undisturbed = results_basis(results, metric, comparison->base,
	                                 comparison->new) == UNDISTURBED;

	for (int i = 0; i < 2; i++) {
		whole[i] =
		    gather_evidence(results, &comparison->sets[i], metric, WHOLE_SPAN);
		calm[i] =
		    gather_evidence(results, &comparison->sets[i], metric, UNDISTURBED);
		undisturbed &=
		    is_enough_calm(calm[i].sample.count, whole[i].sample.count);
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
		free(whole[i].sample.at);
		free(calm[i].sample.at);
	}
	return row;
}
