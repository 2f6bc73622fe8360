/* Any two sets of points, shown to compare as two configurations. */
#include <math.h>
#include <stdlib.h>

#include "report/trend/row.h"

/* More points of a side would cost time, and narrow no interval that matters. */
#define MOST_DOTS 20

/* A point, and the number that its first run has in the view. */
struct member {
	struct dot dot;
	uint32_t first_run;
};

struct view {
	struct results results;
	struct config sides[2];
	struct member members[2 * MOST_DOTS];
	size_t member_count;
};

/* Of many points it takes some, evenly spaced. */
static void add_side(struct view *view, const struct history *history, uint32_t number,
                     struct dots dots)
{
	const struct results *all = history->results;
	const size_t count = min_u64(dots.count, MOST_DOTS);
	struct config *side = &view->sides[number];

	*side = all->configs[first_run_of(history, dots.at->point)->config];
	side->runs = NULL;
	side->run_count = 0;
	for (size_t i = 0; i < count; i++) {
		const struct dot dot = dots.at[i * dots.count / count];
		const uint32_t runs =
		    history->by_run ? 1 : all->configs[dot.point].run_count;

		view->members[view->member_count++] =
		    (struct member){dot, view->results.run_count};
		for (uint32_t r = 0; r < runs; r++) {
			struct run run =
			    all->runs[history->by_run ? dot.point
			                              : all->configs[dot.point].runs[r]];

			run.config = number;
			*PUSH(side->runs, side->run_count) = view->results.run_count;
			*PUSH(view->results.runs, view->results.run_count) = run;
		}
	}
}

/* Adds a metric's values on one basis to the array, and counts them. */
static size_t add_values(const struct view *view, const struct row *row, uint32_t metric,
                         enum basis basis, struct value **array, size_t *count)
{
	const size_t before = *count;

	for (size_t m = 0; m < view->member_count; m++) {
		const struct member *member = &view->members[m];
		const struct series series =
		    series_at(row->history, metric, member->dot.point, basis);
		const double factor = metric == row->metric ? exp(member->dot.shift) : 1;

		for (size_t i = 0; i < series.count; i++) {
			struct value value = series.values[i];
			const uint32_t number =
			    row->history->results->runs[value.run].number;

			value.number *= factor;
			value.metric = view->results.metric_count;
			value.run =
			    member->first_run + (row->history->by_run ? 0 : number - 1);
			*PUSH(*array, *count) = value;
		}
	}
	return *count - before;
}

static void add_metric(struct view *view, const struct row *row, uint32_t index)
{
	struct results *results = &view->results;
	struct metric metric = row->history->results->metrics[index];

	metric.first_value = results->value_count;
	metric.first_calm = results->calm_count;
	metric.value_count = add_values(view, row, index, WHOLE_SPAN, &results->values,
	                                &results->value_count);
	metric.calm_count = index == row->metric
	                        ? add_values(view, row, index, UNDISTURBED,
	                                     &results->calm, &results->calm_count)
	                        : 0;
	*PUSH(results->order, results->order_count) = results->metric_count;
	*PUSH(results->metrics, results->metric_count) = metric;
}

struct change judge_dots(const struct row *row, struct dots base, struct dots new,
                         bool *disturbed)
{
	const struct results *all = row->history->results;
	struct view view = {.results = {.config_count = 2,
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
	free(results->runs);
	free(results->metrics);
	free(results->order);
	free(results->values);
	free(results->calm);
	return change;
}
