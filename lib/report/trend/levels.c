/*
 * Each dot starts as a level of its own, and the closest neighbours are joined: first
 * those that the noise of the series cannot tell apart, and then, with the spikes set
 * aside, those that compare cannot. Last, a ramp replaces the levels that it fits better.
 */
#include <stdlib.h>
#include <string.h>

#include "report/trend/row.h"

#define CLEAR 4.0             /* standard errors, within which a difference is noise */
#define MEDIAN_DISTANCE 0.954 /* between two standard normal numbers */
#define FEWEST_LASTING 5      /* fewer points that stick out are a spike */
#define LONGEST_SPIKE 15
#define SHORTEST_SLOPE 3 /* steps from one dot to the next */
#define MOST_FEET 100    /* places tried for a ramp's foot */
#define FIGURE_COST 3.0  /* a fit with one more figure must gain so many variances */

static double noise_at_lag(const struct row *row, size_t lag)
{
	const size_t count = row->count - lag;
	double *rises = allocate(count, sizeof *rises);

	for (size_t i = 0; i < count; i++)
		rises[i] = fabs(row->dots[i + lag].value - row->dots[i].value);
	const double noise = sort_for_median(rises, count) / MEDIAN_DISTANCE;

	free(rises);
	return noise;
}

static struct dots joined(struct dots a, struct dots b)
{
	a.count += b.count;
	a.value += (b.value - a.value) * (double)b.count / (double)a.count;
	return a;
}

/* What the fit of two levels loses when they are joined. */
static double squares_between(struct dots a, struct dots b)
{
	return pow(b.value - a.value, 2) / (1 / (double)a.count + 1 / (double)b.count);
}

/* What the noise leaves apart stays apart, unless compare is asked and finds no step. */
static bool differ(const struct row *row, struct dots a, struct dots b, bool ask)
{
	if (row->is_long && (fabs(b.value - a.value) < log1p(row->threshold) ||
	                     squares_between(a, b) <= pow(CLEAR * row->noise, 2)))
		return false;
	return !ask || judge_step(row, a, b).verdict != VERDICT_SAME;
}

/*
 * One pass over the levels that are about as close as any. A level is settled once it is
 * known to differ from the one before. False once all are.
 */
static bool join_closest(struct row *row, bool *settled, bool ask)
{
	struct dots *levels = row->levels;
	double least = INFINITY;
	size_t last = 0;

	for (size_t i = 1; i < row->level_count; i++)
		if (!settled[i])
			least = fmin(least, squares_between(levels[i - 1], levels[i]));
	for (size_t i = 1; i < row->level_count; i++) {
		const bool due = !settled[i] &&
		                 squares_between(levels[last], levels[i]) <= 1.5 * least;

		if (due && !differ(row, levels[last], levels[i], ask)) {
			levels[last] = joined(levels[last], levels[i]);
			settled[last] = settled[i + 1] = false;
		} else {
			levels[++last] = levels[i];
			settled[last] = settled[i] || due;
		}
	}
	row->level_count = last + 1;
	return least < INFINITY;
}

static void join_levels(struct row *row, bool ask)
{
	bool *settled = allocate(row->count + 1, sizeof *settled);

	row->level_count = 0;
	for (size_t i = 0; i < row->count; i++) {
		struct dot *dot = &row->steady[row->level_count];

		*dot = row->dots[i];
		if (!dot->spike)
			row->levels[row->level_count++] =
			    (struct dots){dot, 1, .value = dot->value};
	}
	while (join_closest(row, settled, ask))
		;
	free(settled);
}

double chance_among(size_t hits, size_t tries, double share)
{
	double chance = 1;

	for (size_t i = 0; i < hits; i++)
		chance *= share * (double)(tries - i) / (double)(hits - i);
	return chance;
}

/*
 * A level that comes back soon is a spike, and so is a bare value at either end. Another
 * is a spike if those like it are so common that as many could follow by chance.
 */
static bool is_spike(const struct row *row, size_t index, struct dots beside)
{
	const struct dots level = row->levels[index];
	const double rise = level.value - beside.value, points = (double)row->count;
	const bool inside = index && index + 1 < row->level_count;
	const size_t span = last_of(level)->turn - level.at->turn + 1;
	double share = 0;

	if (inside && rise * (row->levels[index + 1].value - level.value) > 0)
		return false;
	if (inside ? level.count < FEWEST_LASTING : level.count == 1 && level.at->bare)
		return true;
	for (const struct dot *dot = row->dots; dot < row->dots + row->count; dot++)
		share +=
		    (dot->spike && (dot->value - beside.value) / rise > 0.5) / points;
	return (inside ? points : 1) * chance_among(level.count, span, share) > RARE;
}

/* Marks spikes of this length. A level beside one must first be looked at again. */
static bool mark_spikes(const struct row *row, size_t length)
{
	bool any = false;

	/* The first level is taken last, since a series most likely starts level. */
	for (size_t i = 1; row->level_count > 1 && i <= row->level_count; i++) {
		const size_t index = i % row->level_count;
		const struct dots level = row->levels[index],
		                  beside = row->levels[index ? index - 1 : 1];

		if (level.count == length && !row->dots[beside.at->turn].spike &&
		    is_spike(row, index, beside))
			for (size_t k = 0; k < length; k++)
				any = row->dots[level.at[k].turn].spike = true;
	}
	return any;
}

/* By least squares. It stays flat unless a ramp explains more than so many squares. */
static struct dots best_ramp(struct dots flat, double squares_to_beat)
{
	const double count = (double)flat.count;
	struct dots best = flat;

	for (size_t foot = 0; foot < flat.count; foot += 1 + flat.count / MOST_FEET) {
		/* Sums of each dot's climb, of its square, and of it times the value. */
		double climbs = 0, squares = 0, products = 0, after = 0;

		for (size_t i = foot + 1; i < flat.count; i++)
			after += flat.at[i].value - flat.value;
		for (size_t top = foot + 1; top < flat.count; top++) {
			/* The dots from the top on have climbed one step more. */
			const double width = (double)(top - foot),
			             raised = (double)(flat.count - top);

			climbs += raised;
			squares += raised * (2 * width - 1);
			products += after;
			after -= flat.at[top].value - flat.value;
			const double slope =
			    products / (squares - climbs * climbs / count);

			if (top - foot < SHORTEST_SLOPE ||
			    slope * products <= squares_to_beat)
				continue;
			squares_to_beat = slope * products;
			best.value = flat.value - slope * climbs / count;
			best.x = best.foot = flat.at[foot].point;
			best.top = flat.at[top].point;
			best.slope = slope * width / (best.top - best.foot);
		}
	}
	return best;
}

/* If a ramp explains so many levels from the first on, it takes their place. */
static bool try_ramp(struct row *row, size_t first, size_t count)
{
	struct dots *stairs = row->levels + first, all = *stairs;
	/* Each step has a place and a size, and a ramp has two places and a size. */
	double squares = FIGURE_COST * pow(row->noise, 2) * (3 - 2 * ((double)count - 1));

	for (size_t i = 1; i < count; i++) {
		squares += squares_between(all, stairs[i]);
		all = joined(all, stairs[i]);
	}
	const struct dots ramp = best_ramp(all, squares);

	if (fabs(ramp.slope) * (ramp.top - ramp.foot) < log1p(row->threshold))
		return false;
	const enum verdict verdict = judge_ramp(*row, ramp).verdict;

	/* Within one level, only a sure change counts. */
	if (count > 1 ? verdict == VERDICT_SAME : !is_changed(verdict))
		return false;
	*stairs = ramp;
	memmove(stairs + 1, stairs + count,
	        (row->level_count - first - count) * sizeof *stairs);
	row->level_count -= count - 1;
	return true;
}

void find_levels(struct row *row)
{
	if (row->is_long) {
		/* A loss every second night moves each neighbour, but no next but one. */
		row->noise = fmin(noise_at_lag(row, 1), noise_at_lag(row, 2));
		join_levels(row, false);
	}
	for (size_t length = 1; row->is_long && length <= LONGEST_SPIKE; length++)
		if (mark_spikes(row, length)) {
			join_levels(row, false);
			length = 0;
		}
	join_levels(row, true);
	for (size_t first = 0; first < row->level_count; first++) {
		const struct dots *stairs = row->levels + first;
		size_t count = 1; /* that keep rising, or keep falling */

		while (first + count < row->level_count &&
		       (stairs[count].value > stairs[count - 1].value) ==
		           (stairs[1].value > stairs[0].value))
			count++;
		if (count == 1 || !try_ramp(row, first, count))
			try_ramp(row, first, 1);
	}
}
