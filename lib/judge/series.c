#include "judge/series.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "results/units.h"

/* Of any false alarm, were every row off by half the threshold. */
#define RISK 0.1

/* Three printed digits of a figure, and of its clock speed, can be off by this. */
#define PRINTED_ROUNDING 0.007

/* Details include sizes at a cache's edge, which a few steady rounds do not vouch for. */
#define DETAIL_SPREAD 0.05

/* Cache lines that pass in under one operation in ten are the timer's and the like. */
#define LEAST_MOVES 0.1

double risk_among(double tests)
{
	return RISK / fmax(tests, FEWEST_TESTS);
}

struct question question_for(const struct metric *metric, enum basis basis,
                             double threshold, double risk)
{
	const bool steady = basis == UNDISTURBED && metric->role == ROLE_HEADLINE;

	return (struct question){
	    .threshold = threshold,
	    .risk = risk,
	    .higher_is_better = metric->better == BETTER_HIGHER,
	    .noise = is_clockless(metric->unit) ? NOISE_OF_COUNTS
	             : steady                   ? NOISE_OF_CORE
	                                        : NOISE_OF_MACHINE,
	    .spread = metric->role == ROLE_HEADLINE || is_clockless(metric->unit)
	                  ? 0
	                  : DETAIL_SPREAD,
	    .resolution = strcmp(metric->unit, "moves") ? 0 : LEAST_MOVES};
}

struct sample sample_of(const struct results *results, struct series series, bool paired)
{
	struct observation *all = allocate(series.count, sizeof *all);

	for (size_t i = 0; i < series.count; i++) {
		const struct value *value = &series.values[i];

		all[i] = (struct observation){
		    .value = value->number,
		    .work = value->work > 0 ? value->work : 1,
		    /* A printed interval is two standard errors, rounded to a percent. */
		    .error = value->printed == PRINTED_INTERVAL
		                 ? (value->spread_percent + 0.5) / 200
		                 : 0,
		    .run = paired ? results->runs[value->run].number : value->run,
		    .round = value->round};
	}
	return (struct sample){all, series.count};
}

static bool can_be_tested(struct series series, const struct estimate *estimate)
{
	return !(estimate->marks & (MARK_BOUND | MARK_NO_SPAN)) &&
	       (series.count > 1 || series.values->printed == PRINTED_INTERVAL);
}

struct change judge_series(const struct results *results, struct series base,
                           struct series new, struct question asked)
{
	struct change row = {.verdict = VERDICT_MISSING,
	                     .base = estimate_of(base),
	                     .new = estimate_of(new),
	                     .change = NAN,
	                     .bounds = {NAN, NAN}};

	if (base.count || new.count)
		row.metric = (base.count ? base : new).values->metric;
	if (!base.count || !new.count)
		return row;
	row.verdict = VERDICT_UNTESTED;
	row.change = row.new.median == row.base.median ? 0
	             : row.base.median > 0 ? row.new.median / row.base.median - 1
	                                   : INFINITY;
	if (results->metrics[row.metric].better == BETTER_NONE ||
	    !can_be_tested(base, &row.base) || !can_be_tested(new, &row.new))
		return row;
	const struct sample samples[2] = {sample_of(results, base, asked.paired),
	                                  sample_of(results, new, asked.paired)};

	asked.quantile = base.quantile;
	asked.drift += PRINTED_ROUNDING * (row.base.printed + row.new.printed);
	const struct judgement found = find_verdict(samples[0], samples[1], asked);

	free((void *)samples[0].at);
	free((void *)samples[1].at);
	row.verdict = found.verdict;
	row.base.median = found.figures[0];
	row.new.median = found.figures[1];
	row.change = found.change;
	row.bounds = found.bounds;
	row.by_total = found.by_total;
	return row;
}
