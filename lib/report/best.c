#include "report/best.h"

#include <stdlib.h>

#include "report/mail.h"

const struct best no_best = {0};

void best_consider(struct best *best, const struct metric *metric, struct estimate rival)
{
	if (rival.kind == NO_VALUE || metric->role == ROLE_CONTROL)
		return;
	best->better = metric->better;
	best->unknowable |= (rival.marks & MARK_BOUND) != 0;
	if (best->estimate.kind == NO_VALUE ||
	    (rival.figure < best->estimate.figure) == (metric->better == BETTER_LOWER))
		best->estimate = rival;
}

bool best_ranks(const struct best *best)
{
	return best->better != BETTER_NONE && !best->unknowable;
}

struct short_text figure_text(const struct estimate *cell, const struct best *best,
                              struct unit unit)
{
	struct short_text text = {""};

	if (cell->kind == NO_VALUE)
		return (struct short_text){"-"};
	const struct short_text number = amount_text(cell->figure, unit);
	const bool is_best = cell->figure == best->estimate.figure;

	/* No count is a multiple of 0. */
	if (!best_ranks(best) || (best->estimate.figure == 0 && !is_best)) {
		append(text.s, sizeof text.s, "%s%s", cell->marks & MARK_BOUND ? "<" : "",
		       number.s);
		return text;
	}
	const double ratio = cell->figure / best->estimate.figure;

	if (is_best)
		append(text.s, sizeof text.s, "*%.7g", strtod(number.s, NULL));
	else if (ratio >= 99.95)
		append(text.s, sizeof text.s, "%sx", number_text(ratio).s);
	else if (ratio > 1)
		append(text.s, sizeof text.s, "%.*fx", ratio < 1.095 ? 2 : 1, ratio);
	else if (ratio < 0.001)
		append(text.s, sizeof text.s, "<0.1%%");
	else
		append(text.s, sizeof text.s, "%.*f%%", ratio < 0.01 || ratio >= 0.995,
		       100 * ratio);
	return text;
}

bool is_near_best(const struct estimate *cell, const struct best *best)
{
	return best_ranks(best) && cell->kind != NO_VALUE &&
	       cell->figure != best->estimate.figure &&
	       cell->bounds.low <= best->estimate.bounds.high &&
	       cell->bounds.high >= best->estimate.bounds.low;
}
