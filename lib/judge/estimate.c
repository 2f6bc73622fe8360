#include "judge/estimate.h"

#include <math.h>
#include <stdlib.h>

static unsigned telling_marks(struct series series, double figure)
{
	size_t busy = 0, paged = 0;
	unsigned marks = 0;

	for (size_t i = 0; i < series.count; i++) {
		const struct value *value = &series.values[i];

		busy += (value->marks & MARK_BUSY) != 0;
		paged += (value->marks & MARK_PAGED) != 0;
		marks |= value->marks & MARK_NO_SPAN;
		/* Its true value may lie below the figure, and so lower it. */
		if (value->number >= figure)
			marks |= value->marks & MARK_BOUND;
	}
	return marks | (is_telling_share(busy, series.count) ? MARK_BUSY : 0) |
	       (is_telling_share(paged, series.count) ? MARK_PAGED : 0);
}

/* A summary prints only the farther bound, so the nearer is put as far away. */
static void add_printed_spread(struct estimate *estimate, const struct value *value)
{
	const double spread = value->spread_percent / 100.0;
	const enum spread_kind kind = value->printed == PRINTED_INTERVAL ? INTERVAL
	                              : value->printed == PRINTED_RANGE  ? RANGE
	                                                                 : ONE_VALUE;

	estimate->printed = true;
	if (kind > estimate->kind)
		estimate->kind = kind;
	estimate->bounds.low =
	    fmin(estimate->bounds.low,
	         value->number * (spread < 1 ? 1 - spread : 1 / (1 + spread)));
	estimate->bounds.high = fmax(estimate->bounds.high, value->number * (1 + spread));
}

struct estimate estimate_of(struct series series)
{
	struct estimate estimate = {NO_VALUE, .values = series.count};
	const double quantile = series.quantile > 0 ? series.quantile : 0.5;
	size_t runs = 0;

	if (!series.count)
		return estimate;
	double *numbers = allocate(2 * series.count, sizeof *numbers);
	double *figures = numbers + series.count;

	for (size_t i = 0, start = 0; i < series.count; i++) {
		numbers[i] = series.values[i].number;
		if (i + 1 < series.count &&
		    series.values[i + 1].run == series.values[i].run)
			continue;
		sort_numbers(numbers + start, i + 1 - start);
		figures[runs++] =
		    sorted_quantile(numbers + start, i + 1 - start, quantile);
		start = i + 1;
	}
	estimate.figure = sort_for_median(figures, runs);
	estimate.bounds = sorted_median_interval(figures, runs);
	if (runs < FEWEST_FOR_INTERVAL) {
		sort_numbers(numbers, series.count);
		const struct interval rounds =
		    sorted_quantile_interval(numbers, series.count, quantile);

		estimate.bounds.low = fmin(estimate.bounds.low, rounds.low);
		estimate.bounds.high = fmax(estimate.bounds.high, rounds.high);
	}
	free(numbers);

	const size_t evidence = runs > 1 ? runs : series.count;

	estimate.kind = evidence >= FEWEST_FOR_INTERVAL ? INTERVAL
	                : evidence > 1                  ? RANGE
	                                                : ONE_VALUE;
	for (size_t i = 0; i < series.count; i++)
		if (series.values[i].printed)
			add_printed_spread(&estimate, &series.values[i]);
	/* Counts that are all 0 have no spread either. */
	if (estimate.bounds.high > estimate.bounds.low)
		estimate.spread = fmax(estimate.bounds.high / estimate.figure - 1,
		                       1 - estimate.bounds.low / estimate.figure);
	estimate.marks = telling_marks(series, estimate.figure);
	return estimate;
}
