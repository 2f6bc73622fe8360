#include "report/trend/findings.h"

#include <stdlib.h>

#include "judge/failures.h"
#include "judge/machine.h"
#include "report/trend/levels.h"

#define FEWEST_RECURRING 3
#define ZERO 1e-9 /* a count of 0 has no logarithm */

static struct event *add_event(struct findings *findings, enum event_kind kind,
                               struct change change, struct dots old, struct dots new)
{
	struct event *event = PUSH(findings->at, findings->count);

	*event = (struct event){kind,
	                        change,
	                        old.at->point,
	                        last_of(old)->point,
	                        new.at->point,
	                        last_of(new)->point,
	                        .times = (uint32_t) new.count};
	return event;
}

static void add_step(struct findings *findings, const struct levels *levels, size_t index)
{
	const struct level *level = &levels->at[index];
	const struct dots old = end_of(level[-1].dots, true),
	                  new = end_of(level->dots, false);
	const struct change step = judge_step(levels->row, old, new);

	if (step.verdict != VERDICT_SAME)
		add_event(findings, STEP, step, old, new)->undone =
		    index + 1 < levels->count && new.count == 1 &&
		    fabs(level[1].dots.value - old.value) < log1p(levels->row->threshold);
}

static void add_ramp(struct findings *findings, const struct row *row, struct dots ramp)
{
	struct event *event =
	    add_event(findings, GRADUAL, judge_ramp(*row, ramp), ramp, ramp);

	event->before = (uint32_t)ramp.foot;
	event->at = (uint32_t)ramp.top;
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

/* At most the chance that spikes at random would come so late, and keep such good time.
 */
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
	/* A beat that still goes on, and accounts for every spike, needs no more proof.
	 */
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
static void add_spikes(struct findings *findings, const struct levels *levels,
                       size_t index, bool above)
{
	const struct row *row = levels->row;
	const struct dots level = levels->at[index].dots;
	const uint32_t end =
	    index + 1 < levels->count ? level.at[level.count].turn : row->count;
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
		       found[stop].turn == found[stop - 1].turn + 1)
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

/* Its latest spell of failures, if it had worked before, and is not one that has passed.
 */
static void add_failing(struct findings *findings, const struct row *row)
{
	const struct history *history = row->history;
	const struct results *results = history->results;
	const struct remark **failures = allocate(history->count, sizeof(void *));
	struct event event = {.kind = FAILING};
	uint32_t worked = NOT_FOUND;

	for (size_t i = 0; i < results->remark_count; i++) {
		const struct remark *remark = &results->remarks[i];

		if (remark->kind == REMARK_FAIL &&
		    concerns(remark->name, results->metrics[row->metric].name))
			failures[history->by_run ? remark->run
			                         : results->runs[remark->run].config] =
			    remark;
	}
	for (uint32_t point = 0, turn = 0; point < history->count; point++) {
		const bool measured = turn < row->count && row->dots[turn].point == point;

		turn += measured;
		if (!failures[point] && measured)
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
	if (!event.times || (event.times == 1 && event.last + 1 < history->count))
		return;
	event.change = unjudged(row->metric, VERDICT_FAILED);
	event.change.base = estimate_at(history, row->metric, event.before);
	*PUSH(findings->at, findings->count) = event;
}

/* Above 0 if a change of this sign is one for the worse. */
static double loss_of(const struct row *row, double change)
{
	return row->history->results->metrics[row->metric].better == BETTER_HIGHER
	           ? -change
	           : change;
}

/* The last level against the best before it, or else its end against its beginning. */
static struct change judge_present(struct findings *findings, const struct levels *levels)
{
	const struct row *row = levels->row;
	const struct dots last = levels->at[levels->count - 1].dots,
	                  now = end_of(last, true);
	const size_t recent =
	    row->is_long && now.count >= 2 * LASTING_POINTS ? LASTING_POINTS : 1;
	struct change change = unjudged(row->metric, VERDICT_UNTESTED);
	struct dots best = {0};

	if (now.count > 1)
		change = judge_dots(row, some_of(now, 0, now.count - recent),
		                    some_of(now, now.count - recent, recent));
	if (row->history->results->metrics[row->metric].role == ROLE_HEADLINE &&
	    change.verdict < VERDICT_UNTESTED)
		*PUSH(findings->reaches, findings->reach_count) = change.reach;
	for (size_t i = 0; i + 1 < levels->count; i++) {
		const struct dots dots = levels->at[i].dots;
		const struct dots end = end_of(dots, loss_of(row, dots.slope) < 0);

		if (!i || loss_of(row, end.value - best.value) < 0)
			best = end;
	}
	if (best.count && change.verdict != VERDICT_WORSE)
		change = judge_dots(row, best, now);
	if (loss_of(row, now.slope) > 0 && change.verdict != VERDICT_WORSE)
		change = judge_ramp(*row, last);
	/* The last point may lack the row, or have only its whole spans. */
	const struct dot final = {.point = row->history->count - 1};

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
	if (now->verdict == VERDICT_WORSE || !(loss_of(row, event->change.change) > 0))
		return false;
	/* A bad night may be due, until twice the usual pause has gone by. */
	if (event->kind == INTERMITTENT)
		return since < 2 * (event->last - event->at) / (event->times - 1);
	return event->kind == RECENT;
}

static void add_row(struct findings *findings, struct row row)
{
	const struct history *history = row.history;
	const struct metric *metric = &history->results->metrics[row.metric];
	struct change now = unjudged(row.metric, VERDICT_UNTESTED);
	const size_t first = findings->count;

	for (uint32_t point = 0; point < history->count; point++) {
		const struct estimate figure = estimate_at(history, row.metric, point);
		const struct dot dot = {point, row.count, log(fmax(figure.median, ZERO)),
		                        .bare = figure.kind == ONE_VALUE};

		if (figure.kind != NO_VALUE && !(figure.marks & MARK_BOUND))
			*PUSH(row.dots, row.count) = dot;
	}
	row.is_long = row.count >= FEWEST_FOR_NOISE;
	if (row.count && metric->role != ROLE_CONTROL) {
		struct levels levels = find_levels(&row);

		find_ramps(&levels);
		for (size_t i = 0; i < levels.count; i++) {
			if (i)
				add_step(findings, &levels, i);
			if (levels.at[i].dots.top > 0)
				add_ramp(findings, &row, levels.at[i].dots);
			add_spikes(findings, &levels, i, true);
			add_spikes(findings, &levels, i, false);
		}
		now = judge_present(findings, &levels);
		free(levels.dots);
		free(levels.at);
	}
	add_failing(findings, &row);
	for (size_t i = first; i < findings->count; i++) {
		findings->at[i].position = metric->position;
		if (overrules(&row, &findings->at[i], &now))
			now = findings->at[i].change;
	}
	free(row.dots);
	/* A summary that leaves a detail out does not lack it. */
	if ((metric->role == ROLE_CONTROL && now.verdict != VERDICT_FAILED) ||
	    (now.verdict == VERDICT_MISSING && metric->role != ROLE_HEADLINE &&
	     history->points[history->count - 1].run->printed))
		return;
	*PUSH(findings->now.changes, findings->now.change_count) = now;
	findings->now.tally[now.verdict]++;
	findings->now.disturbed |=
	    now.verdict == VERDICT_UNCLEAR && now.doubt != DOUBT_NONE;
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

/* Converted figures hide a change of clock speed. It lasts if all the end points show it.
 */
static struct machine_state read_clock(const struct history *history, double threshold)
{
	const uint32_t ends = history->count < FEWEST_FOR_NOISE ? 1 : LASTING_POINTS;
	struct machine_state state = {.clock_changed = true};

	for (uint32_t i = 0; i < ends && state.clock_changed; i++)
		state = begin_comparison(history->results, history->points[i].set,
		                         history->points[history->count - ends + i].set,
		                         threshold)
		            .machine;
	return state;
}

struct findings find_in(const struct history *history, struct compare_options options)
{
	const struct results *results = history->results;
	const double threshold = threshold_of(results, options);
	const struct config *last =
	    &results->configs[history->points[history->count - 1].run->config];
	const uint32_t rows[2] = {
	    count_tests(results, last->metrics, last->metric_count, false),
	    count_tests(results, last->metrics, last->metric_count, true)};
	struct findings findings = {
	    .now = {.threshold = threshold, .machine = read_clock(history, threshold)}};

	for (uint32_t i = 0; i < results->order_count; i++) {
		const struct metric *metric = &results->metrics[results->order[i]];
		/* The risk is shared by the rows, and by each step and join. */
		const double tests =
		    rows[metric->role == ROLE_HEADLINE] * (2.0 * history->count - 3);

		if ((is_tallied(metric) || metric->role == ROLE_CONTROL) &&
		    is_chosen(results, metric->name, options))
			add_row(&findings, (struct row){history, results->order[i],
			                                threshold, .tests = tests});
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
