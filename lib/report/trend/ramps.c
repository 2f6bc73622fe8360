/* Gradual changes: a level that is flat, then slopes, and is then flat again. */
#include <string.h>

#include "report/trend/levels.h"

#define SHORTEST_SLOPE 3 /* steps from one dot to the next */
#define MOST_FEET 100    /* places tried for its foot */
#define FIGURE_COST 3.0  /* a fit with one more figure must gain so many variances */

/* By least squares. It stays flat unless a ramp explains more than so many squares. */
static struct dots best_ramp(struct dots flat, double squares_to_beat)
{
	const double count = (double)flat.count;
	struct dots best = flat;

	for (size_t foot = 0; foot < flat.count; foot += 1 + flat.count / MOST_FEET) {
		/* Sums of how far each dot has climbed, of its square, and of it times
		 * the value. */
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
static bool try_ramp(struct levels *levels, size_t first, size_t count)
{
	const struct row *row = levels->row;
	struct level *stairs = levels->at + first;
	struct dots all = stairs->dots;
	/* Each step has a place and a size, and a ramp has two places and a size. */
	double squares =
	    FIGURE_COST * pow(levels->noise, 2) * (3 - 2 * ((double)count - 1));

	for (size_t i = 1; i < count; i++) {
		squares += squares_between(all, stairs[i].dots);
		all = joined(all, stairs[i].dots);
	}
	const struct dots ramp = best_ramp(all, squares);

	if (fabs(ramp.slope) * (ramp.top - ramp.foot) < log1p(row->threshold))
		return false;
	const struct change change = judge_ramp(*row, ramp);

	if (count > 1 ? !is_finding(row, &change) : !is_changed(change.verdict))
		return false;
	stairs->dots = ramp;
	memmove(stairs + 1, stairs + count,
	        (levels->count - first - count) * sizeof *stairs);
	levels->count -= count - 1;
	return true;
}

void find_ramps(struct levels *levels)
{
	for (size_t first = 0; first < levels->count; first++) {
		const struct level *stairs = levels->at + first;
		size_t count = 1; /* that keep rising, or keep falling */

		while (first + count < levels->count &&
		       (stairs[count].dots.value > stairs[count - 1].dots.value) ==
		           (stairs[1].dots.value > stairs[0].dots.value))
			count++;
		if (count == 1 || !try_ramp(levels, first, count))
			try_ramp(levels, first, 1);
	}
}
