/* Any two sets of points, shown to compare as two configurations. */
#include <math.h>
#include <stdlib.h>

#include "report/trend/row.h"

/* More points of a side would cost time, and narrow no interval that matters. */
#define MOST_DOTS 20

struct view {
	struct results results;
	struct config sides[2];
	struct dot dots[2 * MOST_DOTS];
	size_t dot_count;
};

/* Of many points it takes some, evenly spaced. */
static void add_side(struct view *view, const struct history *history, uint32_t number,
                     struct dots dots)
{
	const size_t count = min_u64(dots.count, MOST_DOTS);
	struct config *side = &view->sides[number];

	*side = history->results->configs[first_run_of(history, dots.at->point)->config];
	side->runs = NULL;
	side->run_count = 0;
	for (size_t i = 0; i < count; i++) {
		const struct dot dot = view->dots[view->dot_count++] =
		    dots.at[i * dots.count / count];
		const struct config *version =
		    history->by_run ? NULL : &history->results->configs[dot.point];

		for (uint32_t r = 0; r < (version ? version->run_count : 1); r++)
			*PUSH(side->runs, side->run_count) =
			    version ? version->runs[r] : dot.point;
	}
	for (uint32_t r = 0; r < side->run_count; r++)
		view->results.runs[side->runs[r]].config = number;
}

/* Adds a metric's values on one basis to the array, and counts them. */
static size_t add_values(const struct view *view, const struct row *row, uint32_t metric,
                         enum basis basis, struct value **array, size_t *count)
{
	const size_t before = *count;

	for (const struct dot *dot = view->dots; dot < view->dots + view->dot_count;
	     dot++) {
		const struct series series =
		    series_at(row->history, metric, dot->point, basis);

		for (size_t i = 0; i < series.count; i++) {
			struct value *value = PUSH(*array, *count);

			*value = series.values[i];
			value->metric = view->results.metric_count;
			if (metric == row->metric)
				value->number *= exp(dot->shift);
		}
	}
	return *count - before;
}

static void add_metric(struct view *view, const struct row *row, uint32_t index)
{
	struct results *to = &view->results;
	struct metric metric = row->history->results->metrics[index];

	metric.first_value = to->value_count;
	metric.first_calm = to->calm_count;
	metric.value_count =
	    add_values(view, row, index, WHOLE_SPAN, &to->values, &to->value_count);
	metric.calm_count =
	    add_values(view, row, index, UNDISTURBED, &to->calm, &to->calm_count);
	*PUSH(to->order, to->order_count) = to->metric_count;
	*PUSH(to->metrics, to->metric_count) = metric;
}

struct change judge_dots(const struct row *row, struct dots base, struct dots new,
                         bool *disturbed)
{
	const struct results *all = row->history->results;
	struct view view = {.results = {.runs = row->spare_runs,
	                                .run_count = all->run_count,
	                                .config_count = 2,
	                                .has_counts = all->has_counts,
	                                .has_times = all->has_times}};
	struct results *results = &view.results;

	results->configs = view.sides;
	add_side(&view, row->history, 0, base);
	add_side(&view, row->history, 1, new);
	add_metric(&view, row, row->metric);
	for (const uint32_t *control = row->controls; *control != NOT_FOUND; control++)
		add_metric(&view, row, *control);
	for (int i = 0; i < 2; i++) {
		view.sides[i].metrics = results->order;
		view.sides[i].metric_count = results->order_count;
	}
	struct comparison comparison = compare_configs(results, 0, 1, row->options);
	struct change change = comparison.changes[0];

	change.metric = row->metric;
	if (disturbed)
		*disturbed |= comparison.disturbed;
	comparison_free(&comparison);
	free(view.sides[0].runs);
	free(view.sides[1].runs);
	free(results->metrics);
	free(results->order);
	free(results->values);
	free(results->calm);
	return change;
}
