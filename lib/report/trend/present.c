/* How a row stands now, for the gate, and how small a step it could have shown. */
#include <math.h>
#include <stdlib.h>

#include "judge/machine.h"
#include "report/trend/row.h"

static const struct metric *metric_of(const struct row *row)
{
	return &row->history->results->metrics[row->metric];
}

/* Above 0 if a change of this sign is one for the worse. */
static double loss_of(const struct row *row, double change)
{
	return metric_of(row)->better == BETTER_HIGHER ? -change : change;
}

/* A value that nothing vouches for, at either end of a long series. */
static bool is_lone(const struct row *row, size_t level)
{
	return row->is_long && dots_of(row, &row->levels[level]).count == 1 &&
	       row->levels[level ? level : 1].step.verdict == VERDICT_UNTESTED;
}

/* Plants ever larger losses in the new dots, until compare finds one. */
static double reach_of(const struct row *row, struct dots old, struct dots new,
                       const struct change *seen)
{
	static const double thresholds[] = {1.01, 1.4, 2, 3, 4, 6, 10, 20, 40};
	const struct dots planted = {allocate(new.count, sizeof *new.at), new.count};
	double reach = INFINITY;

	for (size_t i = 0; i < COUNT(thresholds) && isinf(reach); i++) {
		const double size = thresholds[i] * row->options.threshold;

		/* Nothing within the interval can be found. */
		if (2 * log1p(size) < log1p(seen->bounds.high) - log1p(seen->bounds.low))
			continue;
		for (size_t k = 0; k < new.count; k++) {
			planted.at[k] = new.at[k];
			planted.at[k].shift +=
			    loss_of(row, log1p(size)) - log1p(seen->change);
		}
		if (judge_dots(row, old, planted, NULL).verdict == VERDICT_WORSE)
			reach = i ? size : row->options.threshold;
	}
	free(planted.at);
	return reach;
}

/* The last points of a level, against the rest of it. */
static struct change judge_end(struct findings *findings, const struct row *row,
                               struct dots level)
{
	const size_t count =
	    row->is_long && level.count >= 2 * LASTING_POINTS ? LASTING_POINTS : 1;
	const struct dots old = {level.at, level.count - count},
	                  new = {level.at + old.count, count};
	const struct change change = judge_dots(row, old, new, &findings->now.disturbed);

	if (metric_of(row)->role == ROLE_HEADLINE && change.verdict < VERDICT_UNTESTED &&
	    isfinite(log1p(change.change)))
		*PUSH(findings->reaches, findings->reach_count) =
		    reach_of(row, old, new, &change);
	return change;
}

/* The last level against the best before it, or else against its own beginning. */
static struct change judge_levels(struct findings *findings, const struct row *row)
{
	const struct level *levels = row->levels;
	size_t last = row->level_count - 1, first = last && is_lone(row, 0), best = first;

	/* A lone last value cannot make matters better by being worse still. */
	if (last > first && is_lone(row, last) &&
	    loss_of(row, levels[last].step.change) > 0)
		last--;
	const struct dots now = dots_of(row, &levels[last]);
	struct change change = {row->metric, VERDICT_UNTESTED, .change = NAN,
	                        .bounds = {NAN, NAN}};

	if (now.count > 1)
		change = judge_end(findings, row, now);
	if (last == first || change.verdict == VERDICT_WORSE)
		return change;
	for (size_t i = first; i < last; i++)
		if (loss_of(row, levels[i].value - levels[best].value) < 0)
			best = i;
	if (levels[last].sloped && best + 1 == last)
		return levels[last].step;
	return judge_dots(row, dots_of(row, &levels[best]), now,
	                  &findings->now.disturbed);
}

/* Whether an event goes on to the present, and is worse news than the levels are. */
static bool overrules(const struct row *row, const struct event *event,
                      const struct change *now)
{
	const uint32_t since = row->history->count - 1 - event->last;

	if (event->kind == FAILING)
		return !since;
	if (now->verdict == VERDICT_WORSE || !(loss_of(row, event->change.change) > 0))
		return false;
	/* A bad night may be due, until twice the usual pause has gone by. */
	if (event->kind == INTERMITTENT)
		return since < 2 * (event->last - event->at) / (event->times - 1);
	return event->kind == RECENT;
}

void judge_present(struct findings *findings, size_t first, const struct row *row)
{
	const uint32_t last = row->history->count - 1;
	const struct metric *metric = metric_of(row);
	struct change now = {row->metric, VERDICT_UNTESTED, .change = NAN,
	                     .bounds = {NAN, NAN}};

	if (row->level_count)
		now = judge_levels(findings, row);
	/* Where the last run had no undisturbed moments, its whole spans are judged. */
	if (row->level_count && now.verdict != VERDICT_WORSE && !row->history->by_value &&
	    estimate_at(row->history, row->metric, last).kind == NO_VALUE) {
		/* A summary that leaves a detail out does not lack it. */
		if (metric->role != ROLE_HEADLINE &&
		    first_run_of(row->history, last)->printed)
			return;
		now = judge_dots(row, dots_of(row, &row->levels[row->level_count - 1]),
		                 (struct dots){&(struct dot){.point = last}, 1},
		                 &findings->now.disturbed);
	}
	for (size_t i = first; i < findings->count; i++)
		if (overrules(row, &findings->at[i], &now))
			now = findings->at[i].change;
	if (metric->role == ROLE_CONTROL && now.verdict != VERDICT_FAILED)
		return;
	*PUSH(findings->now.changes, findings->now.change_count) = now;
	findings->now.tally[now.verdict]++;
}

/* Of the undisturbed values at so many points. */
static struct config clock_at(const struct history *history, uint32_t first,
                              uint32_t points)
{
	const struct results *results = history->results;
	struct config side = {0};
	double *speeds = NULL;
	size_t count = 0;

	for (size_t i = 0; i < results->calm_count; i++) {
		const uint32_t point = point_of_run(history, results->calm[i].run);

		if (point >= first && point < first + points && results->calm[i].mhz > 0)
			*PUSH(speeds, count) = results->calm[i].mhz;
	}
	if (count) {
		sort_numbers(speeds, count);
		side.mhz = sorted_median(speeds, count);
		side.clocks = (struct interval){sorted_quantile(speeds, count, 0.1),
		                                sorted_quantile(speeds, count, 0.9)};
	}
	free(speeds);
	return side;
}

void judge_clock(const struct history *history, struct comparison *now)
{
	const uint32_t points = history->count < FEWEST_FOR_NOISE ? 1 : LASTING_POINTS;
	const struct config old = clock_at(history, 0, points),
	                    new = clock_at(history, history->count - points, points);

	now->machine.mhz[0] = old.mhz;
	now->machine.mhz[1] = new.mhz;
	now->machine.clock_changed = has_clock_changed(&old, &new, now->threshold);
}
