#include "report/trend/findings.h"

#include <math.h>
#include <stdlib.h>

#include "judge/machine.h"
#include "report/counts.h"
#include "stats/segment.h"
#include "stats/student.h"

#define RISK 0.03         /* of any false step, and again of any false spike */
#define LEAST_NOISE 0.002 /* values that mostly tie are only rounded */
#define MOST_MEMORY 0.6   /* a higher correlation of neighbours is drift, not noise */

/* A metric's values, without the points that lack one. All is in logarithms. */
struct row {
	uint32_t metric;
	size_t count;
	uint32_t *points;
	double *values, *scratch;
	double *levels;  /* as fitted, with steps too slight to report */
	double *clipped; /* the values, with outliers drawn in to their level */
	size_t *starts;  /* of the segments, and then count */
	size_t segments;
	double noise, freedom;
	double variance; /* of a mean, times the number of its values */
	double sure;     /* how many standard errors a finding needs */
};

static double mean_of(const double *numbers, size_t start, size_t end)
{
	double sum = 0;

	for (size_t i = start; i < end; i++)
		sum += numbers[i];
	return sum / (double)(end - start);
}

static double median_of(const struct row *row, size_t start, size_t end)
{
	for (size_t i = start; i < end; i++)
		row->scratch[i - start] = row->values[i];
	sort_numbers(row->scratch, end - start);
	return sorted_median(row->scratch, end - start);
}

static void fit(struct row *row, double risk)
{
	const double noise =
	    fmax(neighbour_noise(row->values, row->count, row->scratch), LEAST_NOISE);
	const double reach = fmax(OUTLIER_DISTANCE * noise, 0.05);
	double squares = 0;
	struct fit *fits = allocate(2 * row->count, sizeof *fits);

	fit_levels(row->values, row->count, noise, row->levels, fits);
	free(fits);
	for (size_t i = 0; i < row->count; i++) {
		const double off =
		    fmin(fmax(row->values[i] - row->levels[i], -reach), reach);

		if (!i || row->levels[i] != row->levels[i - 1])
			row->starts[row->segments++] = i;
		row->clipped[i] = row->levels[i] + off;
		squares += off * off;
	}
	row->starts[row->segments] = row->count;
	row->freedom = fmax((double)(row->count - row->segments), 1);
	row->noise = fmax(sqrt(squares / row->freedom), LEAST_NOISE);
	row->sure = student_t(risk / (double)row->count, row->freedom);
}

/* A night's luck often lasts into the next, and then more nights average out less. */
static double long_run_variance(const struct row *row)
{
	double squares = 0, products = 0;

	for (size_t s = 0; s < row->segments; s++) {
		const double mean =
		    mean_of(row->clipped, row->starts[s], row->starts[s + 1]);
		double last = 0;

		for (size_t i = row->starts[s]; i < row->starts[s + 1]; i++) {
			const double off = row->clipped[i] - mean;

			squares += off * off;
			products += off * last;
			last = off;
		}
	}
	const double memory = products > 0 ? fmin(products / squares, MOST_MEMORY) : 0;

	return fmax(squares / row->freedom, row->noise * row->noise) * (1 + memory) /
	       (1 - memory);
}

static struct mean level_of_segment(const struct row *row, size_t segment)
{
	const size_t start = row->starts[segment], end = row->starts[segment + 1];

	return (struct mean){mean_of(row->clipped, start, end),
	                     row->variance / (double)(end - start), row->freedom};
}

static struct mean shift_between(const struct row *row, size_t from, size_t to)
{
	const struct mean old = level_of_segment(row, from),
	                  new = level_of_segment(row, to);

	return (struct mean){new.value - old.value, old.variance + new.variance,
	                     row->freedom};
}

static struct interval bounds_of(struct mean shift)
{
	const double margin = student_t95(shift.freedom) * sqrt(shift.variance);

	return (struct interval){expm1(shift.value - margin),
	                         expm1(shift.value + margin)};
}

/* Joins the nearest two segments that compare would not call different, if any. */
static bool join_alike(struct row *row)
{
	size_t nearest = 0;
	double least = INFINITY;

	row->variance = long_run_variance(row);
	for (size_t i = 1; i < row->segments; i++) {
		const struct mean shift = shift_between(row, i - 1, i);
		const struct interval bounds = bounds_of(shift);
		const double size = fabs(shift.value);

		if (size < least && (size < row->sure * sqrt(shift.variance) ||
		                     fmax(-bounds.low, bounds.high) <= 0.05)) {
			least = size;
			nearest = i;
		}
	}
	if (!nearest)
		return false;
	for (size_t i = nearest; i < row->segments; i++)
		row->starts[i] = row->starts[i + 1];
	row->segments--;
	return true;
}

/* Whether a line through the middles of the two segments fits better than they do. */
static bool is_gradual(const struct row *row, const size_t *edge)
{
	const double means[2] = {mean_of(row->clipped, edge[-1], edge[0]),
	                         mean_of(row->clipped, edge[0], edge[1])};
	const double middle = (double)(edge[-1] + edge[0] - 1) / 2;
	const double slope = 2 * (means[1] - means[0]) / (double)(edge[1] - edge[-1]);
	double gain = 0;

	for (size_t i = edge[-1]; i < edge[1]; i++)
		gain += fabs(row->clipped[i] - means[i >= edge[0]]) -
		        fabs(row->clipped[i] - means[0] - slope * ((double)i - middle));
	return gain > 0;
}

static struct change change_of(const struct row *row, double before, double after)
{
	return (struct change){.metric = row->metric,
	                       .verdict = VERDICT_UNCLEAR,
	                       .base = {.kind = ONE_VALUE, .median = exp(before)},
	                       .new = {.kind = ONE_VALUE, .median = exp(after)},
	                       .change = expm1(after - before),
	                       .bounds = {NAN, NAN}};
}

/* The last segment that a slope from this one reaches; the next, if there is no slope. */
static size_t end_of_step(const struct row *row, size_t from)
{
	size_t to = from + 1;

	while (to + 1 < row->segments && is_gradual(row, row->starts + to) &&
	       is_gradual(row, row->starts + to + 1) &&
	       shift_between(row, from, to).value * shift_between(row, to, to + 1).value >
	           0)
		to++;
	return to;
}

/* A long slope is placed from the middle of its first segment to that of its last. */
static struct finding step_between(const struct row *row, size_t from, size_t to,
                                   enum better better)
{
	const size_t *old = row->starts + from, *new = row->starts + to;
	const bool sloping = to > from + 1;
	const struct interval bounds = bounds_of(shift_between(row, from, to));
	struct change change = change_of(row, median_of(row, old[0], old[1]),
	                                 median_of(row, new[0], new[1]));

	change.bounds = (struct interval){fmin(bounds.low, change.change),
	                                  fmax(bounds.high, change.change)};
	if (better == BETTER_NONE)
		change.verdict = VERDICT_UNTESTED;
	else if ((change.change > 0) == (better == BETTER_LOWER))
		change.verdict = VERDICT_WORSE;
	else
		change.verdict = VERDICT_BETTER;
	return (struct finding)
	{
		.kind = STEP
		, .change = change, .from = row->points[old[0]],
		  .before = row->points[sloping ? (old[0] + old[1]) / 2 : old[1] - 1],
		  .at = row->points[sloping ? (new[0] + new[1]) / 2 : new[0]],
		  .last = row->points[new[1] - 1], .gradual = is_gradual(row, new)
	};
}

/* 1 far above its level, -1 far below, else 0. */
static int side_of_level(const struct row *row, size_t i)
{
	const double off = row->values[i] - row->levels[i];

	if (fabs(off) < row->sure * row->noise || fabs(expm1(off)) < 0.05)
		return 0;
	return off > 0 ? 1 : -1;
}

static void add_spikes(struct findings *findings, const struct row *row, size_t start,
                       size_t end)
{
	const double level = median_of(row, start, end);

	for (size_t i = start, next = i; i < end; i = next) {
		const int side = side_of_level(row, i);

		while (next < end && side_of_level(row, next) == side)
			next++;
		if (side)
			*PUSH(findings->at, findings->count) = (struct finding){
			    next == row->count ? RECENT : SPIKE,
			    change_of(row, level, median_of(row, i, next)),
			    row->points[start],
			    row->points[i ? i - 1 : 0],
			    row->points[i],
			    .last = row->points[next - 1]};
	}
}

static void add_row(struct findings *findings, const struct history *history,
                    uint32_t metric, double risk)
{
	if (count_points_with(history, metric) < FEWEST_IN_LONG) {
		findings->short_rows++;
		return;
	}
	const size_t room = history->count;
	struct estimate *estimates = estimates_of(history, metric);
	double *numbers = allocate(4 * room, sizeof *numbers);
	struct row row = {.metric = metric,
	                  .points = allocate(room, sizeof *row.points),
	                  .starts = allocate(room + 1, sizeof *row.starts),
	                  .values = numbers,
	                  .scratch = numbers + room,
	                  .levels = numbers + 2 * room,
	                  .clipped = numbers + 3 * room};

	for (uint32_t i = 0; i < room; i++) {
		if (estimates[i].kind == NO_VALUE || estimates[i].marks & MARK_BOUND)
			continue;
		row.points[row.count] = i;
		row.values[row.count++] = log(estimates[i].median);
	}
	if (row.count < FEWEST_IN_LONG) {
		findings->short_rows++;
	} else {
		findings->rows++;
		fit(&row, risk);
		for (size_t i = 0; i < row.segments; i++)
			add_spikes(findings, &row, row.starts[i], row.starts[i + 1]);
		while (join_alike(&row))
			;
		for (size_t from = 0, to; from + 1 < row.segments; from = to) {
			to = end_of_step(&row, from);
			*PUSH(findings->at, findings->count) = step_between(
			    &row, from, to, history->results->metrics[metric].better);
		}
	}
	free(row.starts);
	free(row.points);
	free(numbers);
	free(estimates);
}

/* A step's place is known only to a point or so. */
static void heed_controls(struct finding *finding, const struct findings *controls,
                          enum basis basis)
{
	for (size_t i = 0; i < controls->count; i++) {
		const struct finding *control = &controls->at[i];

		if (control->kind != finding->kind ||
		    labs((long)control->at - (long)finding->at) > (finding->kind == STEP))
			continue;
		finding->controls_moved = true;
		if (basis == WHOLE_SPAN &&
		    fabs(log1p(finding->change.change)) <
		        DRIFT_GAIN * fabs(log1p(control->change.change)))
			finding->change.verdict = VERDICT_UNCLEAR;
	}
}

/* A counting sort, which keeps the rows of one point in order. */
static void sort_by_point(struct findings *findings, uint32_t points)
{
	struct finding *sorted = allocate(findings->count, sizeof *sorted);
	size_t *next = allocate(points + 1, sizeof *next);

	for (size_t i = 0; i < findings->count; i++)
		next[findings->at[i].at + 1]++;
	for (uint32_t i = 0; i < points; i++)
		next[i + 1] += next[i];
	for (size_t i = 0; i < findings->count; i++)
		sorted[next[findings->at[i].at]++] = findings->at[i];
	free(next);
	free(findings->at);
	findings->at = sorted;
}

struct findings find_in_long(const struct history *history)
{
	const struct results *results = history->results;
	struct findings findings = {0}, controls = {0};

	for (uint32_t i = 0; i < results->order_count; i++) {
		const struct metric *metric = &results->metrics[results->order[i]];

		if (metric->role == ROLE_CONTROL || is_tallied(metric))
			add_row(metric->role == ROLE_CONTROL ? &controls : &findings,
			        history, results->order[i], RISK / results->order_count);
	}
	for (size_t i = 0; i < findings.count; i++) {
		const struct metric *metric =
		    &results->metrics[findings.at[i].change.metric];

		if (!is_count(metric))
			heed_controls(&findings.at[i], &controls, metric->basis);
	}
	free(controls.at);
	sort_by_point(&findings, history->count);
	return findings;
}
