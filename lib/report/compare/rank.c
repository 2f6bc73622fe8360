/* Which rows a mail shows, in what order, and which of them share a cause. */
#include <math.h>
#include <stdlib.h>

#include "report/compare/page.h"
#include "report/mail.h"

enum {
	FEW_ROWS = 12,     /* so few are all shown, changed or not */
	MOST_DOUBTFUL = 3, /* more would drown what is sure */
	MOST_FOLLOWERS = 3 /* of one group, in rows of their own */
};

/* Rows with one cause. */
struct group {
	const struct row *leader;
	size_t size;
};

static enum interest interest_of(const struct comparison *comparison,
                                 const struct metric *metric, const struct cell *cell)
{
	const struct change *change = cell->change;
	const uint32_t *tally = comparison->tally;
	const bool decided = tally[VERDICT_WORSE] + tally[VERDICT_BETTER] +
	                     tally[VERDICT_SAME] + tally[VERDICT_UNCLEAR];
	const bool large = fabs(change->change) > comparison->threshold &&
	                   metric->better != BETTER_NONE &&
	                   !((change->base.marks | change->new.marks) & MARK_BOUND);

	if (is_changed(change->verdict))
		return CHANGED;
	if (!is_tallied(metric))
		return BOOKKEEPING;
	/* A bare ratio is news if it is large, or if there is nothing better. */
	if (change->verdict == VERDICT_UNTESTED)
		return large || !decided ? UNTESTED : UNCHANGED;
	if (cell->counters.first)
		return COUNTERS_MOVED;
	if (change->verdict == VERDICT_UNCLEAR && large &&
	    metric->role == ROLE_HEADLINE &&
	    (change->by_total || change->bounds.low * change->bounds.high > 0))
		return DOUBTFUL;
	return UNCHANGED;
}

/* Without a function to blame, the sizes of one case go together. */
static const char *cause_of_change(const struct metric *metric, const struct cell *cell)
{
	const char *cause = main_cause(&cell->parts);

	return kept("%s %s", verdict_words[cell->change->verdict],
	            cause ? cause : trimmed(metric->name, before_keys(metric->name)));
}

/* It goes before those of later sides. Rows are a group if they move alike on all. */
static void add_cell(const struct page *page, struct row *row, uint32_t side,
                     const struct change *change)
{
	const struct comparison *comparison = &page->comparisons[side];
	const bool changed = is_changed(change->verdict);
	struct cell *cell = lasting(1, sizeof *cell);

	*cell = (struct cell){side, change, .next = row->cells};
	row->cells = cell;
	row->metric = &page->results->metrics[change->metric];
	if (changed)
		cell->parts = parts_of_change(page->results, comparison, change);
	/* Counted counters are exact, and show what the instructions hide. */
	if (changed || (comparison->counted && change->verdict != VERDICT_FAILED))
		cell->counters = moved_counters(page->results, comparison, change);
	const enum interest interest = interest_of(comparison, row->metric, cell);
	const double size = interest == COUNTERS_MOVED
	                        ? cell->counters.size
	                        : fmax(fabs(log1p(change->change)), 0);

	if (interest <= COUNTERS_MOVED)
		row->cause = kept("%u %s\n%.400s", side,
		                  changed ? cause_of_change(row->metric, cell)
		                          : cell->counters.first,
		                  row->cause ? row->cause : "");
	if (!row->lead || interest < row->interest ||
	    (interest == row->interest && size >= row->size)) {
		row->lead = cell;
		row->interest = interest;
		row->size = size;
	}
}

/* In display order. A row keeps each side's last note, since they may vary by round. */
static void gather(struct page *page)
{
	const struct results *results = page->results;
	struct row *by_metric = allocate(results->metric_count, sizeof *by_metric);

	for (uint32_t side = page->side_count; --side;)
		for (uint32_t i = 0; i < page->comparisons[side].change_count; i++) {
			const struct change *change = &page->comparisons[side].changes[i];

			add_cell(page, &by_metric[change->metric], side, change);
		}
	for (size_t i = 0; i < results->remark_count; i++) {
		const struct remark *remark = &results->remarks[i];
		const uint32_t metric =
		    dictionary_find(&results->metric_names, remark->name);

		if (remark->kind != REMARK_NOTE || metric == NOT_FOUND)
			continue;
		if (!by_metric[metric].notes)
			by_metric[metric].notes =
			    lasting(page->side_count, sizeof(char *));
		by_metric[metric].notes[results->runs[remark->run].config] = remark->text;
	}
	page->rows = page->rows_end = lasting(results->order_count, sizeof *page->rows);
	for (uint32_t i = 0; i < results->order_count; i++)
		if (by_metric[results->order[i]].cells)
			*page->rows_end++ = by_metric[results->order[i]];
	free(by_metric);
}

static int by_interest(const void *left, const void *right)
{
	const struct row *a = left, *b = right;

	if (a->interest != b->interest)
		return a->interest < b->interest ? -1 : 1;
	if (a->size != b->size && a->interest < UNCHANGED)
		return a->size > b->size ? -1 : 1;
	return a->metric->position < b->metric->position ? -1 : 1;
}

/* If not, it is no news, or its leader's line speaks for it. */
static bool is_worth_a_line(const struct page *page, const struct row *row,
                            size_t followers, size_t doubtful, bool few)
{
	if (page->options.only && (few || row->interest >= DOUBTFUL))
		return few || row->interest != BOOKKEEPING;
	if (few)
		return row->interest != BOOKKEEPING || row->metric->role == ROLE_BESIDE;
	return row->interest <= DOUBTFUL && doubtful <= MOST_DOUBTFUL &&
	       followers <= (row->interest == CHANGED ? MOST_FOLLOWERS : 0);
}

void find_rows(struct page *page)
{
	struct dictionary causes = {0};
	size_t doubtful = 0, tallied = 0;

	gather(page);
	if (page->style.all)
		return;
	qsort(page->rows, (size_t)(page->rows_end - page->rows), sizeof *page->rows,
	      by_interest);
	for (struct row *row = page->rows; row < page->rows_end; row++)
		tallied += is_tallied(row->metric);
	for (struct row *row = page->rows; row < page->rows_end; row++) {
		struct group *group = dictionary_data(
		    &causes, row->cause ? row->cause : row->metric->name, sizeof *group);

		row->leader = group->leader = group->size ? group->leader : row;
		doubtful += row->interest == DOUBTFUL;
		if (!is_worth_a_line(page, row, group->size++, doubtful,
		                     tallied <= FEW_ROWS))
			row->priority = SIZE_MAX;
	}
	dictionary_free(&causes);
	/* Every cause gets a row before any gets a second. */
	for (int pass = 0; pass < 3; pass++)
		for (struct row *row = page->rows; row < page->rows_end; row++)
			if (row->priority != SIZE_MAX &&
			    pass ==
			        (row->interest > COUNTERS_MOVED ? 2 : row->leader != row))
				row->priority = page->worth_showing++;
}
