/* Sets of dots, and what compare says of them. */
#include <stdlib.h>

#include "report/trend/row.h"

/* More points of a side would cost time, and narrow no interval that matters. */
#define MOST_DOTS 20

const struct dot *last_of(struct dots dots)
{
	return dots.at + dots.count - 1;
}

struct dots seen_from(struct dots dots, double x)
{
	x = fmin(fmax(x, dots.foot), dots.top);
	dots.value += dots.slope * (x - dots.x);
	dots.x = x;
	return dots;
}

struct dots some_of(struct dots dots, size_t start, size_t count)
{
	dots.at += start;
	dots.count = count;
	return dots;
}

struct dots end_of(struct dots dots, bool last)
{
	size_t half = 0;

	while (2 * dots.at[half].point < dots.foot + dots.top)
		half++;
	if (last || !half)
		return some_of(seen_from(dots, dots.top), half, dots.count - half);
	return some_of(seen_from(dots, dots.foot), 0, half);
}

/* It takes some points, evenly spaced. A slope is no noise, so it is taken out. */
static struct run_set runs_at(const struct history *history, struct dots dots)
{
	const size_t count = min_u64(dots.count, MOST_DOTS);
	struct run_set all = {0};
	uint32_t *runs = NULL, factor_count = 0;
	double *factors = NULL;

	for (size_t i = 0; i < count; i++) {
		const uint32_t point = dots.at[i * dots.count / count].point;
		const struct run_set *own = &history->points[point].set;

		for (uint32_t r = 0; r < own->count; r++) {
			*PUSH(runs, all.count) = own->runs[r];
			*PUSH(factors, factor_count) =
			    exp(dots.value - seen_from(dots, point).value);
		}
		all.values += own->values;
		all.busy_values += own->busy_values;
	}
	all.runs = runs;
	all.factors = factors;
	return all;
}

struct change judge_dots(const struct row *row, struct dots base, struct dots new)
{
	const struct results *results = row->history->results;
	const struct comparison comparison =
	    begin_comparison(results, runs_at(row->history, base),
	                     runs_at(row->history, new), row->threshold);
	const struct change change =
	    judge_row(results, &comparison, row->metric, row->tests);

	for (int i = 0; i < 2; i++) {
		free((void *)comparison.sets[i].runs);
		free((void *)comparison.sets[i].factors);
	}
	return change;
}

/* Whether compare found a change, or one that it cannot test or the machine clouds. */
static bool is_finding(const struct row *row, const struct change *change)
{
	/* What stands clear of a long series' noise is worth a word in any case. */
	const bool unsure = change->verdict == VERDICT_UNTESTED ||
	                    (row->is_long && change->doubt != DOUBT_NONE);

	return is_changed(change->verdict) ||
	       (unsure && fabs(change->change) >= row->threshold);
}

struct change judge_step(const struct row *row, struct dots old, struct dots new)
{
	struct change step = judge_dots(row, old, new);
	/* In a long series, a bare value between two levels is only on its way. */
	const bool on_its_way = row->is_long && step.verdict == VERDICT_UNTESTED &&
	                        min_u64(old.count, new.count) == 1;

	if (is_finding(row, &step) && !on_its_way)
		return step;
	/* Lesser steps within a level must not hide one that its two neighbours show. */
	if (old.count + new.count > 2)
		step =
		    judge_dots(row, some_of(old, old.count - 1, 1), some_of(new, 0, 1));
	return is_changed(step.verdict) ? step : unjudged(row->metric, VERDICT_SAME);
}

static struct dots seen_from_middle(struct dots dots)
{
	double sum = 0;

	for (size_t i = 0; i < dots.count; i++)
		sum += seen_from(dots, dots.at[i].point).x;
	return seen_from(dots, sum / (double)dots.count);
}

static double stretched(double change, double factor)
{
	return expm1(factor * log1p(change));
}

/* Its halves differ by a known part of the change, and get that part of the threshold. */
struct change judge_ramp(struct row row, struct dots ramp)
{
	const struct dots old = seen_from_middle(end_of(ramp, false)),
	                  new = seen_from_middle(end_of(ramp, true));
	const double whole = (ramp.top - ramp.foot) / (new.x - old.x);

	row.threshold = stretched(row.threshold, 1 / whole);
	struct change change = judge_dots(&row, old, new);

	if (!is_finding(&row, &change))
		return unjudged(row.metric, VERDICT_SAME);
	if (!isfinite(log1p(change.change)))
		return change;
	change.base.figure /=
	    1 + stretched(change.change, (old.x - ramp.foot) / (new.x - old.x));
	change.change = stretched(change.change, whole);
	change.new.figure = (1 + change.change) * change.base.figure;
	change.bounds.low = stretched(change.bounds.low, whole);
	change.bounds.high = stretched(change.bounds.high, whole);
	return change;
}
