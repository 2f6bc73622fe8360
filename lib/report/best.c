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

const char *figure_text(const struct estimate *cell, const struct best *best,
                        struct unit unit)
{
	const char *number = amount_text(cell->figure, unit);
	const double ratio = cell->figure / best->estimate.figure;

	if (cell->kind == NO_VALUE)
		return "-";
	if (best_ranks(best) && cell->figure == best->estimate.figure)
		return kept("*%.7g", strtod(number, NULL));
	/* No count is a multiple of 0. */
	if (!best_ranks(best) || best->estimate.figure == 0)
		return cell->marks & MARK_BOUND ? kept("<%s", number) : number;
	if (ratio >= 99.95)
		return kept("%sx", number_text(ratio));
	if (ratio > 1)
		return kept("%.*fx", ratio < 1.095 ? 2 : 1, ratio);
	return ratio < 0.001
	           ? "<0.1%"
	           : kept("%.*f%%", ratio < 0.01 || ratio >= 0.995, 100 * ratio);
}
