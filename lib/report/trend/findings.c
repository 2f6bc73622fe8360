#include "report/trend/findings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "judge/failures.h"
#include "report/trend/row.h"

#define FEWEST_RECURRING 3
#define ZERO 1e-9 /* a count of 0 has no logarithm */

static struct event *add_event(struct findings *findings, enum event_kind kind,
                               struct change change, struct dots old, struct dots new)
{
	struct event *event = PUSH(findings->at, findings->count);

	*event = (struct event){kind,
	                        change,
	                        old.at->point,
	                        old.at[old.count - 1].point,
	                        new.at->point,
	                        new.at[new.count - 1].point,
	                        .times = (uint32_t) new.count};
	if (kind == RECENT && change.verdict == VERDICT_UNTESTED)
		event->change.verdict = VERDICT_UNCLEAR;
	return event;
}

static void add_step(struct findings *findings, const struct row *row,
                     const struct level *level)
{
	const struct dots old = dots_of(row, level - 1), new = dots_of(row, level);
	const bool is_last = level->end == row->dots.count;
	const bool lone =
	    row->is_long && !level->sloped && level->step.verdict == VERDICT_UNTESTED;

	if (!is_finding(row, &level->step))
		return;
	if (lone && old.count == 1) {
		add_event(findings, SPIKE, judge_dots(row, new, old, NULL), new, old);
		return;
	}
	const enum event_kind kind = level->sloped            ? GRADUAL
	                             : lone && new.count == 1 ? RECENT
	                                                      : STEP;
	struct event *event = add_event(findings, kind, level->step, old, new);

	event->undone =
	    !is_last && new.count == 1 &&
	    fabs(level[1].value - level[-1].value) < log1p(row->options.threshold);
	if (level->near) {
		event->from = event->before;
		event->last = event->at;
	} else if (level->sloped) {
		event->before = row->dots.at[level->foot].point;
		event->at = row->dots.at[level->top].point;
	}
}

/* At most so many, just before the others. If there are none, the first after. */
static struct dots dots_before(struct dots level, struct dots others, size_t most)
{
	size_t end = 1;

	while (end < level.count && level.at[end].point < others.at->point)
		end++;
	return end > most ? (struct dots){level.at + end - most, most}
	                  : (struct dots){level.at, end};
}

/* Neighbouring points make one spike. */
static size_t count_spikes(struct dots dots)
{
	size_t count = 0;

	for (size_t i = 0; i < dots.count; i++)
		count += !i || dots.at[i].turn != dots.at[i - 1].turn + 1;
	return count;
}

/* At most the chance that spikes at random would come so late, and keep such good time.
 */
static double chance_of(struct dots bunch, struct dots spikes, struct dots level)
{
	const size_t bunched = count_spikes(bunch), all = count_spikes(spikes);
	const double points = (double)(level.count + spikes.count);
	const double span =
	    fmax(bunch.at[bunch.count - 1].turn, level.at[level.count - 1].turn) -
	    bunch.at->turn + 1;
	const uint32_t period = bunch.at[1].turn - bunch.at->turn;
	const double chance = chance_among(bunched, all, span / points);
	bool regular = true;

	for (size_t i = 2; i < bunch.count; i++)
		regular &= bunch.at[i].turn - bunch.at[i - 1].turn == period;
	/* A beat that still goes on, and accounts for every spike, needs no more proof.
	 */
	if (regular && bunched == all && span <= (double)bunched * period)
		return 0;
	return regular ? chance / pow(period, (double)bunched - 1) : chance;
}

/* The spikes lie on one side of the level. Gives how many of the last ones recur. */
static size_t add_intermittent(struct findings *findings, const struct row *row,
                               struct dots level, struct dots spikes)
{
	struct dots bunch = {0};
	double least = RARE;

	for (struct dots last = {spikes.at + spikes.count - 1, 1};
	     last.count < spikes.count &&
	     last.at->turn - last.at[-1].turn <= LONGEST_PAUSE;) {
		last = (struct dots){last.at - 1, last.count + 1};
		const double chance = chance_of(last, spikes, level);

		if (count_spikes(last) >= FEWEST_RECURRING && chance <= least) {
			least = chance;
			bunch = last;
		}
	}
	if (!bunch.count)
		return 0;
	const struct change change = judge_dots(row, level, bunch, NULL);

	if (change.verdict != VERDICT_WORSE && change.verdict != VERDICT_BETTER)
		return 0;
	add_event(findings, INTERMITTENT, change, dots_before(level, bunch, level.count),
	          bunch);
	return bunch.count;
}

/* Those from the level's first point up to the next level's, above it or else below. */
static void add_spikes(struct findings *findings, const struct row *row,
                       const struct level *level, bool above)
{
	const struct dots dots = dots_of(row, level);
	const uint32_t end =
	    level->end < row->dots.count ? dots.at[dots.count].point : NOT_FOUND;
	struct dots spikes = {0};

	for (size_t i = 0; i < row->spikes.count; i++) {
		const struct dot *dot = &row->spikes.at[i];

		if ((!level->start || dot->point > dots.at->point) && dot->point < end &&
		    (dot->value > level->value) == above)
			*PUSH(spikes.at, spikes.count) = *dot;
	}
	if (spikes.count)
		spikes.count -= add_intermittent(findings, row, dots, spikes);
	for (size_t start = 0, stop = 1; start < spikes.count; start = stop++) {
		while (stop < spikes.count &&
		       spikes.at[stop].turn == spikes.at[stop - 1].turn + 1)
			stop++;
		const struct dots spike = {spikes.at + start, stop - start};
		const bool is_last =
		    spike.at->point > row->dots.at[row->dots.count - 1].point;
		const struct dots old = dots_before(dots, spike, LASTING_POINTS);
		struct change change = judge_dots(row, old, spike, NULL);

		/* Others like it have come and gone. */
		if (is_last)
			change.verdict = VERDICT_UNCLEAR;
		add_event(findings, is_last ? RECENT : SPIKE, change, old, spike);
	}
	free(spikes.at);
}

/* Its latest spell of failures, if it had worked before, and is not one that has passed.
 */
static void add_failing(struct findings *findings, const struct row *row)
{
	const struct results *results = row->history->results;
	const uint32_t points = row->history->count;
	const struct remark **failures = allocate(points, sizeof(void *));
	struct event event = {.kind = FAILING, .before = NOT_FOUND};
	uint32_t worked = NOT_FOUND;

	for (size_t i = 0; i < results->remark_count; i++) {
		const struct remark *remark = &results->remarks[i];

		if (remark->kind == REMARK_FAIL &&
		    concerns(remark->name, results->metrics[row->metric].name))
			failures[point_of_run(row->history, remark->run)] = remark;
	}
	for (uint32_t point = 0; point < points; point++) {
		if (!failures[point] && was_measured(row->history, row->metric, point))
			worked = point;
		if (!failures[point] || worked == NOT_FOUND)
			continue;
		if (!event.times || point - event.last > LONGEST_PAUSE)
			event = (struct event){FAILING, .from = worked, .before = worked,
			                       .at = point};
		event.last = point;
		event.times++;
		event.failure = failures[point];
	}
	free((void *)failures);
	if (!event.times || (event.times == 1 && event.last + 1 < points))
		return;
	event.change =
	    (struct change){row->metric, VERDICT_FAILED,
	                    .base = estimate_at(row->history, row->metric, event.before),
	                    .change = NAN, .bounds = {NAN, NAN}};
	*PUSH(findings->at, findings->count) = event;
}

static void add_row(struct findings *findings, struct row row)
{
	const size_t first = findings->count;
	const bool is_control =
	    row.history->results->metrics[row.metric].role == ROLE_CONTROL;

	for (uint32_t point = 0, turn = 0; !is_control && point < row.history->count;
	     point++) {
		const struct estimate estimate =
		    estimate_at(row.history, row.metric, point);

		if (estimate.kind != NO_VALUE && !(estimate.marks & MARK_BOUND))
			*PUSH(row.dots.at, row.dots.count) = (struct dot){
			    point, turn++, .value = log(fmax(estimate.median, ZERO))};
	}
	row.is_long = row.dots.count >= FEWEST_FOR_NOISE;
	if (row.dots.count) {
		find_levels(&row);
		find_slopes(&row);
	}
	for (size_t i = 0; i < row.level_count; i++) {
		if (i)
			add_step(findings, &row, &row.levels[i]);
		add_spikes(findings, &row, &row.levels[i], true);
		add_spikes(findings, &row, &row.levels[i], false);
	}
	add_failing(findings, &row);
	judge_present(findings, first, &row);
	for (size_t i = first; i < findings->count; i++)
		findings->at[i].position =
		    row.history->results->metrics[row.metric].position;
	free(row.dots.at);
	free(row.spikes.at);
	free(row.levels);
}

static int by_place(const void *left, const void *right)
{
	const struct event *a = left, *b = right;

	if (a->at != b->at)
		return a->at < b->at ? -1 : 1;
	if (a->before != b->before)
		return a->before < b->before ? -1 : 1;
	if (a->kind != b->kind)
		return a->kind < b->kind ? -1 : 1;
	return (a->position > b->position) - (a->position < b->position);
}

struct findings find_in(const struct history *history, struct compare_options options)
{
	const struct results *results = history->results;
	struct findings findings = {.now.threshold = threshold_of(results, options)};
	uint32_t *controls = NULL, control_count = 0, headlines = 0, tallied = 0;
	struct run *runs = allocate(results->run_count, sizeof *runs);

	for (uint32_t m = 0; m < results->metric_count; m++) {
		const struct metric *metric = &results->metrics[m];

		if (metric->value_count && metric->role == ROLE_CONTROL)
			*PUSH(controls, control_count) = m;
		headlines += metric->value_count && metric->role == ROLE_HEADLINE;
		tallied += metric->value_count && is_tallied(metric);
	}
	*PUSH(controls, control_count) = NOT_FOUND;
	memcpy(runs, results->runs, results->run_count * sizeof *runs);
	for (uint32_t i = 0; i < results->order_count; i++) {
		const struct metric *metric = &results->metrics[results->order[i]];
		/* The risk is shared by the rows, and by each step and join. */
		const double tests =
		    (metric->role == ROLE_HEADLINE ? headlines : tallied) *
		    (2.0 * history->count - 3);

		if ((is_tallied(metric) || metric->role == ROLE_CONTROL) &&
		    is_chosen(results, metric->name, options))
			add_row(&findings,
			        (struct row){history,
			                     results->order[i],
			                     {findings.now.threshold, .tests = tests},
			                     .controls = controls,
			                     .spare_runs = runs});
	}
	if (findings.count)
		qsort(findings.at, findings.count, sizeof *findings.at, by_place);
	judge_clock(history, &findings.now);
	free(controls);
	free(runs);
	return findings;
}

void findings_free(struct findings *findings)
{
	free(findings->at);
	free(findings->reaches);
	comparison_free(&findings->now);
}
