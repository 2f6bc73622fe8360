/* Gradual changes: a level, a straight slope, and another level. */
#include <math.h>
#include <string.h>

#include "report/trend/row.h"

#define SHORTEST_SLOPE 3 /* steps from one dot to the next */
#define MOST_FEET 100    /* places tried for its foot */
#define FIGURE_COST 3.0  /* a fit with one more figure must gain so many variances */

struct slope {
	size_t foot, top;
	double low, rise; /* the first level, and the change */
	double squares;   /* what it leaves unexplained */
};

/* From 0 at the foot to 1 at the top. */
static double climbed(const struct slope *slope, size_t dot)
{
	return fmin(
	    fmax(((double)dot - (double)slope->foot) / (double)(slope->top - slope->foot),
	         0),
	    1);
}

static double squares_about(struct dots dots, double value)
{
	double squares = 0;

	for (size_t i = 0; i < dots.count; i++)
		squares += pow(dots.at[i].value - value, 2);
	return squares;
}

/* By least squares. Its rise is 0 if there is no room for one. */
static struct slope best_slope(struct dots dots)
{
	const double count = (double)dots.count;
	double mean = 0;

	for (size_t i = 0; i < dots.count; i++)
		mean += dots.at[i].value / count;
	const double flat = squares_about(dots, mean);
	struct slope best = {.squares = flat};

	for (size_t foot = 0; foot < dots.count; foot += 1 + dots.count / MOST_FEET) {
		/* Sums of how far each dot has climbed, of its square, and of that times
		 * the value. */
		double climbs = 0, squares = 0, products = 0, after = 0;

		for (size_t i = foot + 1; i < dots.count; i++)
			after += dots.at[i].value - mean;
		for (size_t top = foot + 1; top < dots.count; top++) {
			/* The dots from the top on have climbed one step more. */
			const double width = (double)(top - foot),
			             raised = (double)(dots.count - top);

			climbs += raised;
			squares += raised * (2 * width - 1);
			products += after;
			after -= dots.at[top].value - mean;
			const double gradient =
			    products / (squares - climbs * climbs / count);

			if (top - foot >= SHORTEST_SLOPE &&
			    flat - gradient * products < best.squares)
				best = (struct slope){
				    foot, top, mean - gradient * climbs / count,
				    gradient * width, flat - gradient * products};
		}
	}
	return best;
}

/* Shifts the dots from start to end, to where they would lie at this part of the climb.
 */
static void flatten_at(struct dots dots, const struct slope *slope, size_t start,
                       size_t end, double part)
{
	for (size_t i = start; i < end; i++)
		dots.at[i].shift = slope->rise * (part - climbed(slope, i));
}

static double mean_climb(const struct slope *slope, size_t start, size_t end)
{
	double sum = 0;

	for (size_t i = start; i < end; i++)
		sum += climbed(slope, i);
	return sum / (double)(end - start);
}

static double stretched(double change, double factor)
{
	return expm1(factor * log1p(change));
}

/*
 * The slope is no noise, so each half is flattened before compare sees them. They differ
 * by a known part of the whole change, which is judged by that part of the threshold.
 */
static struct change judge_slope(struct row row, struct dots dots,
                                 const struct slope *slope, size_t middle)
{
	const double parts[2] = {mean_climb(slope, 0, middle),
	                         mean_climb(slope, middle, dots.count)};
	const double seen = parts[1] - parts[0];

	flatten_at(dots, slope, 0, middle, parts[0]);
	flatten_at(dots, slope, middle, dots.count, parts[1]);
	row.options.threshold = stretched(row.options.threshold, seen);
	struct change change =
	    judge_dots(&row, (struct dots){dots.at, middle},
	               (struct dots){dots.at + middle, dots.count - middle}, NULL);

	change.base.median /= 1 + stretched(change.change, parts[0] / seen);
	change.change = stretched(change.change, 1 / seen);
	change.new.median = change.base.median *(1 + change.change);
	change.bounds.low = stretched(change.bounds.low, 1 / seen);
	change.bounds.high = stretched(change.bounds.high, 1 / seen);
	return change;
}

/* If a slope explains so many levels from the first on, leaves two in their place. */
static bool try_slope(struct row *row, size_t first, size_t count)
{
	struct level *levels = row->levels + first;
	const size_t start = levels->start, end = levels[count - 1].end;
	const struct dots dots = {row->dots.at + start, end - start};
	const struct slope slope = best_slope(dots);
	const size_t middle = (slope.foot + slope.top + 1) / 2;
	/* Each step has a place and a size, and a slope has two places and a size. */
	double stairs =
	    FIGURE_COST * row->noise * row->noise * (2 * ((double)count - 1) - 3);

	for (size_t i = 0; i < count; i++)
		stairs += squares_about(dots_of(row, &levels[i]), levels[i].value);
	if (fabs(slope.rise) < log1p(row->options.threshold) || slope.squares >= stairs)
		return false;
	const struct change step = judge_slope(*row, dots, &slope, middle);

	if (step.verdict > VERDICT_BETTER && (count == 1 || !is_finding(row, &step))) {
		for (size_t i = 0; i < dots.count; i++)
			dots.at[i].shift = 0;
		return false;
	}
	flatten_at(dots, &slope, 0, middle, 0);
	flatten_at(dots, &slope, middle, dots.count, 1);
	memmove(levels + 2, levels + count,
	        (row->level_count - first - count) * sizeof *levels);
	row->level_count += 2 - count;
	levels[0].end = start + middle;
	levels[0].value = slope.low;
	levels[1] = (struct level){start + middle,          end,
	                           slope.low + slope.rise,  .step = step,
	                           .sloped = true,          .foot = start + slope.foot,
	                           .top = start + slope.top};
	/* The steps to it and from it now have other ends. */
	for (size_t i = first; i <= first + 2 && i < row->level_count; i += 2)
		if (i)
			is_step(row, &row->levels[i]);
	return true;
}

/* How many levels from the first on keep rising, or keep falling. */
static size_t count_stairs(const struct row *row, size_t first)
{
	const struct level *levels = row->levels + first;
	size_t count = 1;

	while (first + count < row->level_count &&
	       (levels[count].value > levels[count - 1].value) ==
	           (levels[1].value > levels[0].value))
		count++;
	return count;
}

void find_slopes(struct row *row)
{
	for (size_t first = 0; first < row->level_count; first++) {
		const size_t stairs = count_stairs(row, first);

		if ((stairs > 1 && try_slope(row, first, stairs)) ||
		    try_slope(row, first, 1))
			first++;
	}
}
