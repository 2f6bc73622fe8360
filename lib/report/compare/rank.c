/* Which rows a mail shows, in what order, and which of them share a cause. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/compare/page.h"

enum {
	FEW_ROWS = 12,     /* so few are all shown, changed or not */
	MOST_DOUBTFUL = 3, /* more would drown what is sure */
	MOST_FOLLOWERS = 3 /* of one group, in rows of their own */
};

static enum interest interest_of(const struct page *page, const struct cell *cell)
{
	const struct change *change = cell->change;
	const struct metric *metric = &page->results->metrics[change->metric];
	const uint32_t *tally = cell->side->comparison.tally;
	const bool decided = tally[VERDICT_WORSE] + tally[VERDICT_BETTER] +
	                     tally[VERDICT_SAME] + tally[VERDICT_UNCLEAR];
	const bool large = fabs(change->change) > cell->side->comparison.threshold &&
	                   metric->better != BETTER_NONE &&
	                   !((change->base.marks | change->new.marks) & MARK_BOUND);

	if (change->verdict == VERDICT_WORSE || change->verdict == VERDICT_BETTER)
		return CHANGED;
	if (!is_tallied(metric))
		return BOOKKEEPING;
	if (cell->counters.first && change->verdict != VERDICT_UNTESTED)
		return COUNTERS_MOVED;
	/* A bare ratio is news if it is large, or if there is nothing better. */
	if (change->verdict == VERDICT_UNTESTED && (large || !decided))
		return UNTESTED;
	if (change->verdict == VERDICT_UNCLEAR && large &&
	    metric->role == ROLE_HEADLINE &&
	    (change->by_total || change->bounds.low * change->bounds.high > 0))
		return DOUBTFUL;
	return UNCHANGED;
}

static double size_of(const struct change *change)
{
	if (change->base.kind == NO_VALUE || change->new.kind == NO_VALUE ||
	    change->base.figure == change->new.figure)
		return 0;
	return fabs(log(change->new.figure) - log(change->base.figure));
}

static void add_cell(const struct page *page, struct row *row, const struct side *side,
                     const struct change *change)
{
	struct cell *cell = PUSH(row->cells, row->cell_count);
	const bool changed =
	    change->verdict == VERDICT_WORSE || change->verdict == VERDICT_BETTER;

	*cell = (struct cell){side, .change = change};
	if (changed)
		cell->parts = parts_of_change(page->results, &side->comparison, change);
	/* Counted counters are exact, and show what the instructions hide. */
	if (changed || (side->comparison.counted && change->verdict != VERDICT_FAILED))
		cell->counters = moved_counters(page->results, &side->comparison, change);
}

/* Without a function or a counter to blame, the sizes of one case go together. */
static const char *cause_of_cell(const struct metric *metric, const struct cell *cell,
                                 enum interest interest)
{
	const char *cause =
	    interest == CHANGED ? main_cause(&cell->parts) : cell->counters.first;
	const char *end = strchr(metric->name, '=');

	while (end && end > metric->name && *end != '/')
		end--;
	if (!cause)
		cause = end ? trimmed(metric->name, (size_t)(end - metric->name))
		            : metric->name;
	return kept("%s %s %s", cell->side->head,
	            interest == CHANGED ? verdict_words[cell->change->verdict] : "",
	            cause);
}

/* Rows are a group only if they move alike on every side. */
static void weigh(const struct page *page, struct row *row)
{
	char causes[1024] = "";

	for (const struct cell *cell = row->cells; cell < row->cells + row->cell_count;
	     cell++) {
		const enum interest interest = interest_of(page, cell);
		const double size = interest == COUNTERS_MOVED ? cell->counters.size
		                                               : size_of(cell->change);

		if (interest <= COUNTERS_MOVED)
			append(causes, sizeof causes, "%s\n",
			       cause_of_cell(row->metric, cell, interest));
		if (row->lead && (interest > row->interest ||
		                  (interest == row->interest && size <= row->size)))
			continue;
		row->lead = cell;
		row->interest = interest;
		row->size = size;
	}
	row->cause = *causes ? kept("%s", causes) : row->metric->name;
}

/* In display order. A row keeps each side's last note, since they may vary by round. */
static void gather(struct page *page)
{
	const struct results *results = page->results;
	struct row *by_metric = allocate(results->metric_count, sizeof *by_metric);

	FOR_LATER_SIDES (side, page)
		for (uint32_t i = 0; i < side->comparison.change_count; i++) {
			const struct change *change = &side->comparison.changes[i];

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
	for (uint32_t i = 0; i < results->order_count; i++) {
		struct row *row = &by_metric[results->order[i]];

		row->metric = &results->metrics[results->order[i]];
		if (!row->cell_count)
			continue;
		weigh(page, row);
		*PUSH(page->rows, page->row_count) = *row;
	}
	free(by_metric);
}

static int by_interest(const void *left, const void *right)
{
	const struct row *a = left, *b = right;

	if (a->interest != b->interest)
		return a->interest < b->interest ? -1 : 1;
	if (a->size != b->size && a->interest < UNCHANGED)
		return a->size > b->size ? -1 : 1;
	return (a->metric->position > b->metric->position) -
	       (a->metric->position < b->metric->position);
}

/* Such a row is not worth a line, or its leader's line speaks for it. */
static bool is_left_out(const struct page *page, const struct row *row, size_t followers,
                        size_t doubtful, size_t tallied)
{
	if (row->metric->role == ROLE_CONTROL && !page->options.only)
		return true;
	if (tallied <= FEW_ROWS)
		return row->interest == BOOKKEEPING && row->metric->role != ROLE_BESIDE &&
		       !page->options.only;
	if (page->options.only && row->interest >= DOUBTFUL)
		return row->interest == BOOKKEEPING;
	return row->interest > DOUBTFUL || doubtful > MOST_DOUBTFUL ||
	       followers > (row->interest == CHANGED ? MOST_FOLLOWERS : 0);
}

/* Every cause gets a row before any gets a second. The rows are in order of interest. */
static void group(struct page *page)
{
	struct row **leaders = allocate(page->row_count, sizeof(struct row *));
	size_t *followers = allocate(page->row_count, sizeof *followers);
	struct dictionary causes = {0};
	size_t doubtful = 0, tallied = 0;

	for (size_t i = 0; i < page->row_count; i++)
		tallied += is_tallied(page->rows[i].metric);
	for (struct row *row = page->rows; row < page->rows + page->row_count; row++) {
		const uint32_t cause = dictionary_add(&causes, row->cause);

		followers[cause] += leaders[cause] != NULL;
		leaders[cause] = leaders[cause] ? leaders[cause] : row;
		row->leader = leaders[cause];
		doubtful += row->interest == DOUBTFUL;
		row->priority =
		    is_left_out(page, row, followers[cause], doubtful, tallied) ? SIZE_MAX
		                                                                : 0;
	}
	for (int pass = 0; pass < 3; pass++)
		for (struct row *row = page->rows; row < page->rows + page->row_count;
		     row++)
			if (row->priority != SIZE_MAX &&
			    pass ==
			        (row->interest > COUNTERS_MOVED ? 2 : row->leader != row))
				row->priority = page->worth_showing++;
	dictionary_free(&causes);
	free(followers);
	free((void *)leaders);
}

void find_rows(struct page *page)
{
	page->rows = allocate(0, sizeof *page->rows);
	gather(page);
	if (page->style.all) {
		page->worth_showing = page->row_count;
	} else if (page->row_count) {
		qsort(page->rows, page->row_count, sizeof *page->rows, by_interest);
		group(page);
	}
	page->shown = page->worth_showing;
}

void free_rows(struct page *page)
{
	for (struct row *row = page->rows; row < page->rows + page->row_count; row++) {
		for (size_t i = 0; i < row->cell_count; i++)
			free_parts(&row->cells[i].parts);
		free(row->cells);
	}
	free(page->rows);
}
