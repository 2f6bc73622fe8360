#include "report/trend/findings.h"

#include <stdlib.h>

#include "judge/failures.h"
#include "report/trend/row.h"

#define FEWEST_RECURRING 3
#define ZERO 1e-9 /* a count of 0 has no logarithm */

static struct event *add_event(struct findings *findings, enum event_kind kind,
                               struct change change, struct dots old, struct dots new)
{
	struct event *event = PUSH(findings->at, findings->count);

	*event = (struct event){kind, change, .times = (uint32_t) new.count};
	event->from = old.at->point;
	event->before = kind == GRADUAL ? (uint32_t)old.foot : last_of(old)->point;
	event->at = kind == GRADUAL ? (uint32_t) new.top : new.at->point;
	event->last = last_of(new)->point;
	return event;
}

static void add_step(struct findings *findings, const struct row *row, size_t index)
{
	const struct dots *level = &row->levels[index];
	const struct dots old = end_of(level[-1], true), new = end_of(*level, false);
	const struct change step = judge_step(row, old, new);

	if (step.verdict != VERDICT_SAME)
		add_event(findings, STEP, step, old, new)->undone =
		    index + 1 < row->level_count && new.count == 1 &&
		    fabs(level[1].value - old.value) < log1p(row->threshold);
}

/* The last few of the level before these spikes, or else its first. */
static struct dots dots_before(struct dots level, struct dots spikes)
{
	size_t end = level.count;

	while (end > 1 && level.at[end - 1].turn > spikes.at->turn)
		end--;
	const size_t count = min_u64(end, LASTING_POINTS);

	return some_of(seen_from(level, spikes.at->point), end - count, count);
}

/* Neighbouring points make one spike. */
static size_t count_spikes(struct dots dots)
{
	size_t count = 0;

	for (size_t i = 0; i < dots.count; i++)
		count += !i || dots.at[i].turn != dots.at[i - 1].turn + 1;
	return count;
}

/* At most the chance that spikes at random would come so late, and so regularly. */
static double chance_of(struct dots bunch, struct dots spikes, struct dots level)
{
	const size_t bunched = count_spikes(bunch), all = count_spikes(spikes);
	const double span =
	    fmax(last_of(bunch)->turn, last_of(level)->turn) - bunch.at->turn + 1;
	const double chance =
	    chance_among(bunched, all, span / (double)(level.count + spikes.count));
	const uint32_t period = bunch.at[1].turn - bunch.at->turn;

	for (size_t i = 2; i < bunch.count; i++)
		if (bunch.at[i].turn - bunch.at[i - 1].turn != period)
			return chance;
	/* A beat that still goes on, and accounts for every spike, is proof enough. */
	if (bunched == all && span <= (double)bunched * period)
		return 0;
	return chance / pow(period, (double)bunched - 1);
}

/* The spikes lie on one side of the level. Gives how many of the last ones recur. */
static size_t add_intermittent(struct findings *findings, const struct row *row,
                               struct dots level, struct dots spikes)
{
	struct dots bunch = {0};
	double least = RARE;

	for (size_t i = spikes.count; i > 1; i--) {
		const struct dots last = some_of(spikes, i - 2, spikes.count - i + 2);

		if (last.at[1].turn - last.at->turn > LONGEST_PAUSE)
			break;
		const double chance = chance_of(last, spikes, level);

		if (count_spikes(last) >= FEWEST_RECURRING && chance <= least) {
			least = chance;
			bunch = last;
		}
	}
	if (!bunch.count)
		return 0;
	const struct change change =
	    judge_dots(row, end_of(level, bunch.at->point > level.foot), bunch);

	if (!is_changed(change.verdict))
		return 0;
	add_event(findings, INTERMITTENT, change, dots_before(level, bunch), bunch);
	return bunch.count;
}

/* Those from the level's first point up to the next level's, above it or else below. */
static void add_spikes(struct findings *findings, const struct row *row, size_t index,
                       bool above)
{
	const struct dots level = row->levels[index];
	const size_t end =
	    index + 1 < row->level_count ? level.at[level.count].turn : row->count;
	struct dot *found = NULL;
	struct dots spikes = {0};

	for (const struct dot *dot = row->dots + (index ? level.at->turn : 0);
	     dot < row->dots + end; dot++)
		if (dot->spike &&
		    (dot->value > seen_from(level, dot->point).value) == above)
			*PUSH(found, spikes.count) = *dot;
	spikes.at = found;
	spikes.count -= add_intermittent(findings, row, level, spikes);
	for (size_t start = 0, stop = 1; start < spikes.count; start = stop++) {
		while (stop < spikes.count &&
		       count_spikes(some_of(spikes, stop - 1, 2)) == 1)
			stop++;
		const struct dots spike = some_of(spikes, start, stop - start),
		                  old = dots_before(level, spike);
		const bool recent =
		    end == row->count && spike.at->turn > last_of(level)->turn;
		struct change change = judge_dots(row, old, spike);

		if (recent)
			change.verdict = VERDICT_UNCLEAR;
		add_event(findings, recent ? RECENT : SPIKE, change, old, spike);
	}
	free(found);
}

/* Its latest spell of failures after it had worked, unless a lone one has passed. */
static void add_failing(struct findings *findings, const struct row *row)
{
	const struct history *history = row->history;
	const struct results *results = history->results;
	struct event event = {FAILING, unjudged(row->metric, VERDICT_FAILED),
	                      .last = row->dots->point};

	for (size_t i = 0; i < results->remark_count; i++) {
		const struct remark *remark = &results->remarks[i];
		const uint32_t point =
		    history->by_run ? remark->run : results->runs[remark->run].config;

		if (remark->kind != REMARK_FAIL || point <= event.last ||
		    !concerns(remark->name, results->metrics[row->metric].name))
			continue;
		if (!event.times++ || point - event.last > LONGEST_PAUSE) {
			event.at = point;
			event.times = 1;
		}
		event.last = point;
		event.failure = remark;
	}
	if (!event.times || (event.times == 1 && event.last + 1 < history->count))
		return;
	for (size_t i = 0; i < row->count && row->dots[i].point < event.at; i++)
		event.from = event.before = row->dots[i].point;
	event.change.base = estimate_at(history, row->metric, event.before);
	*PUSH(findings->at, findings->count) = event;
}

/* The last level against the best before it, or else its end against its beginning. */
static struct change judge_present(struct findings *findings, const struct row *row)
{
	const struct dots *last = &row->levels[row->level_count - 1],
	                  now = end_of(*last, true);
	const size_t recent =
	    row->is_long && now.count >= 2 * LASTING_POINTS ? LASTING_POINTS : 1;
	const struct dot final = {.point = row->history->count - 1};
	struct change change = unjudged(row->metric, VERDICT_UNTESTED);
	struct dots best = {0};

	if (now.count > 1)
		change = judge_dots(row, some_of(now, 0, now.count - recent),
		                    some_of(now, now.count - recent, recent));
	if (row->history->results->metrics[row->metric].role == ROLE_HEADLINE &&
	    change.verdict < VERDICT_UNTESTED)
		*PUSH(findings->reaches, findings->reach_count) = change.reach;
	for (const struct dots *level = row->levels; level < last; level++) {
		const struct dots end = end_of(*level, row->worse * level->slope < 0);

		if (!best.count || row->worse * (end.value - best.value) < 0)
			best = end;
	}
	if (change.verdict != VERDICT_WORSE && best.count)
		change = judge_dots(row, best, now);
	if (change.verdict != VERDICT_WORSE && row->worse * last->slope > 0)
		change = judge_ramp(*row, *last);
	/* The last point may lack the row, or have only its whole spans. */
	if (change.verdict != VERDICT_WORSE && !row->history->by_value &&
	    row->dots[row->count - 1].point != final.point)
		change = judge_dots(row, now, (struct dots){&final, .count = 1});
	return change;
}

/* Whether an event goes on to the present, and is worse news than the levels are. */
static bool overrules(const struct row *row, const struct event *event,
                      const struct change *now)
{
	const uint32_t since = row->history->count - 1 - event->last;

	if (event->kind == FAILING)
		return !since;
	if (now->verdict == VERDICT_WORSE || !(row->worse * event->change.change > 0))
		return false;
	/* A bad night may be due, until twice the usual pause has gone by. */
	if (event->kind == INTERMITTENT)
		return since < 2 * (event->last - event->at) / (event->times - 1);
	return event->kind == RECENT;
}

/* Adds the row's events, and gives how it stands now. A control can only fail. */
static struct change follow(struct findings *findings, struct row *row)
{
	const struct metric *metric = &row->history->results->metrics[row->metric];
	struct change now = unjudged(row->metric, VERDICT_UNTESTED);
	const size_t first = findings->count;

	if (metric->role != ROLE_CONTROL) {
		find_levels(row);
		now = judge_present(findings, row);
	}
	for (size_t i = 0; i < row->level_count; i++) {
		const struct dots level = row->levels[i];

		if (i)
			add_step(findings, row, i);
		if (level.top > 0)
			add_event(findings, GRADUAL, judge_ramp(*row, level), level,
			          level);
		add_spikes(findings, row, i, true);
		add_spikes(findings, row, i, false);
	}
	add_failing(findings, row);
	for (size_t i = first; i < findings->count; i++) {
		findings->at[i].position = metric->position;
		if (overrules(row, &findings->at[i], &now))
			now = findings->at[i].change;
	}
	return now;
}

/* The row comes with room for a dot and a level at each point. */
static void add_row(struct findings *findings, struct row row)
{
	const struct history *history = row.history;
	const struct metric *metric = &history->results->metrics[row.metric];

	for (uint32_t point = 0; point < history->count; point++) {
		const struct estimate at = estimate_at(history, row.metric, point);

		row.dots[row.count] =
		    (struct dot){point, (uint32_t)row.count, log(fmax(at.figure, ZERO)),
		                 .bare = at.kind == ONE_VALUE};
		row.count += at.kind != NO_VALUE && !(at.marks & MARK_BOUND);
	}
	row.is_long = row.count >= FEWEST_FOR_NOISE;
	row.worse = metric->better == BETTER_HIGHER ? -1 : 1;
	const struct change now =
	    row.count ? follow(findings, &row) : unjudged(row.metric, VERDICT_UNTESTED);

	/* A summary that leaves a detail out does not lack it. */
	if ((metric->role == ROLE_CONTROL && now.verdict != VERDICT_FAILED) ||
	    (now.verdict == VERDICT_MISSING && metric->role != ROLE_HEADLINE &&
	     history->points[history->count - 1].run->printed))
		return;
	*PUSH(findings->now.changes, findings->now.change_count) = now;
	findings->now.tally[now.verdict]++;
	findings->now.disturbed |= now.verdict == VERDICT_UNCLEAR && now.doubt;
}

static int newest_first(const void *left, const void *right)
{
	const struct event *a = left, *b = right;

	if (a->at != b->at)
		return a->at > b->at ? -1 : 1;
	if (a->before != b->before)
		return a->before > b->before ? -1 : 1;
	return (a->position > b->position) - (a->position < b->position);
}

/* Converted figures hide a change of clock speed. It lasts if all the ends show it. */
static struct machine_state read_clock(const struct history *history, double threshold)
{
	const uint32_t ends = history->count < FEWEST_FOR_NOISE ? 1 : LASTING_POINTS;
	const struct point *first = history->points,
	                   *last = first + history->count - ends;
	struct comparison pair = {.machine.clock_changed = true};

	for (uint32_t i = 0; i < ends && pair.machine.clock_changed; i++)
		pair = begin_comparison(history->results, first[i].set, last[i].set,
		                        threshold);
	return pair.machine;
}

struct findings find_in(const struct history *history, struct compare_options options)
{
	const struct results *results = history->results;
	const uint32_t last = history->points[history->count - 1].run->config;
	const uint32_t rows[2] = {count_tests(results, last, false),
	                          count_tests(results, last, true)};
	struct row row = {history, .threshold = threshold_of(results, options),
	                  .dots = lasting(history->count, sizeof *row.dots),
	                  .steady = lasting(history->count, sizeof *row.steady),
	                  .levels = lasting(history->count, sizeof *row.levels)};
	struct findings findings = {.now.threshold = row.threshold,
	                            .now.machine = read_clock(history, row.threshold)};

	for (uint32_t i = 0; i < results->order_count; i++) {
		const struct metric *metric = &results->metrics[results->order[i]];

		row.metric = results->order[i];
		/* The risk is shared by the rows, and by each step and join. */
		row.tests =
		    rows[metric->role == ROLE_HEADLINE] * (2.0 * history->count - 3);
		if ((is_tallied(metric) || metric->role == ROLE_CONTROL) &&
		    is_chosen(results, metric->name, options))
			add_row(&findings, row);
	}
	if (findings.count)
		qsort(findings.at, findings.count, sizeof *findings.at, newest_first);
	return findings;
}

void findings_free(struct findings *findings)
{
	free(findings->at);
	free(findings->reaches);
	comparison_free(&findings->now);
}
