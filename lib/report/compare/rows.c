/* A comparison's table. results/printed reads it back. */
#include <math.h>

#include "report/best.h"
#include "report/compare/page.h"
#include "report/header.h"
#include "report/mail.h"
#include "report/table.h"

enum {
	LEAST_LABEL = 26,
	NOTE_WIDTH = MAIL_WIDTH - 4,
	MOST_SIDES_IN_WORDS =
	    3, /* with more, a letter for a verdict and a line for causes */
};

enum { FEW_FUNCTIONS = 5, MOST_FUNCTIONS = 12, MOST_MOVES = 6 }; /* under a row */

/* Of two sides, of three, and of more. */
static const char *const verdicts[VERDICTS][3] = {
    [VERDICT_WORSE] = {" WORSE", " WORSE", " W"},
    [VERDICT_BETTER] = {" better", " better", " b"},
    [VERDICT_SAME] = {" same", " same", " ="},
    [VERDICT_UNCLEAR] = {" unclear", " unclear", " ?"},
    [VERDICT_UNTESTED] = {" untested", "", ""},
    [VERDICT_MISSING] = {" missing", "", ""},
    [VERDICT_FAILED] = {" FAILED", " FAILED", " F"}};

/* A row has one unit, which suits its smallest figure above 0. */
static struct unit unit_of(const struct row *row)
{
	double least = INFINITY;

	for (const struct cell *cell = row->cells; cell; cell = cell->next) {
		const double base = cell->change->base.figure,
		             new = cell->change->new.figure;

		least = fmin(least,
		             fmin(base > 0 ? base : INFINITY, new > 0 ? new : INFINITY));
	}
	return unit_for(row->metric->unit, isfinite(least) ? least : 0);
}

/* For ranking. Each side has its own pairs and basis, so only its change can be used. */
static struct estimate standing(struct estimate base, struct estimate own)
{
	own.figure /= base.figure > 0 ? base.figure : 1;
	return own;
}

static const char *star(const struct best *best, struct estimate base,
                        struct estimate own)
{
	return best_ranks(best) && own.kind != NO_VALUE &&
	               standing(base, own).figure == best->estimate.figure
	           ? "*"
	           : "";
}

/* Among several sides only. */
static struct best best_of(const struct page *page, const struct row *row)
{
	struct best best = no_best;

	for (const struct cell *cell = row->cells; page->side_count > 2 && cell;
	     cell = cell->next) {
		const struct change *change = cell->change;

		best_consider(&best, row->metric, standing(change->base, change->base));
		if (change->verdict != VERDICT_FAILED)
			best_consider(&best, row->metric,
			              standing(change->base, change->new));
	}
	return best;
}

/* Why its figures or its verdict are not the usual ones; else NULL. */
static const char *reason_for(const struct page *page, const struct cell *cell)
{
	const struct change *change = cell->change;

	if (probe_changed(page->results, cell->side, change->metric))
		return "its probe changed what it measures";
	if ((change->base.marks ^ change->new.marks) & MARK_NO_SPAN)
		return "not alike: only one figure is from undisturbed moments";
	if (change->by_total)
		return "all time over all work, since a slow or rare part counts";
	/* An alarm says these once, for all the rows of a long list. */
	if (change->doubt == DOUBT_COUNTING ||
	    (change->doubt == DOUBT_DRIFT && page->style.all))
		return NULL;
	return doubt_texts[change->doubt];
}

static void add_causes(const struct page *page, struct table *table,
                       const struct row *row, const struct cell *cell)
{
	const bool all = page->style.all;
	const char *whose =
	    page->side_count > 2 ? kept("%s: ", page->heads[cell->side]) : "";
	const char *reason = reason_for(page, cell);
	const struct parts *parts = &cell->parts;
	const size_t most =
	    page->side_count > MOST_SIDES_IN_WORDS ? at_most(page, 1) : SIZE_MAX;
	struct words lines = {0}, counters = cell->counters.texts;

	if (parts->known)
		add_word(&lines,
		         parts_text(row->metric, parts,
		                    all ? MOST_FUNCTIONS : FEW_FUNCTIONS,
		                    all ? INT32_MAX : NOTE_WIDTH - mail_width(whose)));
	/* In a mail, only work that would else seem to be a cause. */
	for (size_t i = 0; i < parts->move_count && i < (all ? MOST_MOVES : 1); i++)
		if (all || parts->moves[i].amount >= fabs(parts->change) / 2)
			add_word(&lines, move_text(row->metric, &parts->moves[i]));
	counters.count = min_u64(counters.count, at_most(page, 2));
	if (counters.count)
		add_word(&lines, join_words(&counters, ", "));
	if (reason)
		table_note(table, kept("%s%s", whose, reason));
	for (size_t i = 0; i < lines.count && i < most; i++)
		table_note(table, kept("%s%s", whose, lines.at[i]));
}

static void add_notes(const struct page *page, struct table *table, const struct row *row)
{
	struct words notes = {0};
	bool alike = true;

	for (size_t side = 0; side < page->side_count; side++) {
		alike &= row->notes[side] == row->notes[0];
		if (row->notes[side])
			add_text(&notes, "%s: %.100s", page->heads[side],
			         row->notes[side]);
	}
	table_note(table, alike ? kept("%.200s", *row->notes)
	                        : list_text(&notes, at_most(page, FEW_NAMES)));
}

/* Among several sides, one has only its change; its own figure, if the base has none. */
static void add_side(const struct page *page, struct table *table,
                     const struct change *change, struct unit unit,
                     const struct best *best)
{
	const char *shown = change_in(change, unit, page->side_count > 2);
	const char *figure = figure_text(&change->new, &no_best, unit);

	if (page->side_count > 2) {
		table_cell(table, kept("%s%s", star(best, change->base, change->new),
		                       *shown ? shown : figure));
	} else {
		table_cell(table, figure);
		table_cell(table, shown);
		table_cell(table, margin_text(change, shown));
	}
	table_cell(table, verdicts[change->verdict][min_u64(page->side_count - 2, 2)]);
}

static void add_row(const struct page *page, struct table *table, const struct row *row)
{
	const struct metric *metric = row->metric;
	const struct unit unit = unit_of(row);
	const struct cell *cell = row->cells;
	const struct estimate *base = &cell->change->base;
	const struct best best = best_of(page, row);
	const enum better usual =
	    matches_any(metric->unit, "*/s") ? BETTER_HIGHER : BETTER_LOWER;

	table_row(
	    table,
	    kept("%s%s%s", metric->name,
	         page->undisturbed && cell->change->basis == WHOLE_SPAN ? " (w)" : "",
	         metric->better == usual ? "" : direction_texts[metric->better]));
	table_cell(table, unit.name);
	table_cell(table, kept("%s%s", star(&best, *base, *base),
	                       figure_text(base, &no_best, unit)));
	for (uint32_t side = 1; side < page->side_count; side++) {
		if (cell && cell->side == side) {
			add_side(page, table, cell->change, unit, &best);
			add_causes(page, table, row, cell);
			cell = cell->next;
		} else {
			table_cell(table, "-");
			table_cell(table, "");
		}
		if (side == 1 && row->notes)
			add_notes(page, table, row);
	}
}

/* The leader, its followers that have room, and one line for the others. */
static void add_group(const struct page *page, struct table *table,
                      const struct row *leader)
{
	struct words others = {0};

	for (const struct row *row = leader; row < page->rows_end; row++)
		if (row->leader == leader && row->priority < page->shown)
			add_row(page, table, row);
		else if (row->leader == leader && row->interest == CHANGED)
			add_text(&others, "%s %s", row->metric->name,
			         change_in(row->lead->change, unit_of(row), false));
		else if (row->leader == leader)
			add_word(&others, row->metric->name);
	if (others.count)
		table_note(
		    table,
		    kept("likewise %s",
		         fitted_list(&others, NOTE_WIDTH - mail_width("likewise "))));
}

void print_rows(const struct page *page)
{
	const bool two = page->side_count == 2;
	/* Two sides are never parted. */
	struct table table = {.least_label = two ? 0 : LEAST_LABEL};

	table_column(&table, COLUMN_KEY, "");
	table_column(&table, COLUMN_FIGURE, *page->heads);
	for (uint32_t side = 1; side < page->side_count; side++) {
		table_column(&table, COLUMN_FIGURE, page->heads[side]);
		if (two) {
			table_column(&table, COLUMN_FIGURE, "change");
			table_column(&table, COLUMN_SUFFIX, "interval");
		}
		table_column(&table, COLUMN_SUFFIX, two ? "verdict" : "");
	}
	for (const struct row *row = page->rows; page->style.all && row < page->rows_end;
	     row++) {
		if (*row->metric->section &&
		    (row == page->rows ||
		     row->metric->section != row[-1].metric->section))
			table_heading(&table, kept("%.200s:", row->metric->section));
		add_row(page, &table, row);
	}
	/* Losses come before gains. */
	for (int later = 0; later < 2; later++)
		for (const struct row *row = page->rows; row < page->rows_end; row++)
			if (row->leader == row && row->priority < page->shown &&
			    later == (row->lead->change->verdict != VERDICT_WORSE))
				add_group(page, &table, row);
	table_print(&table);
}

void print_key(const struct page *page)
{
	bool tested = false;

	for (uint32_t side = 1; side < page->side_count; side++)
		for (int verdict = 0; verdict <= VERDICT_UNCLEAR; verdict++)
			tested |= page->comparisons[side].tally[verdict] > 0;
	const char *same =
	    tested ? kept("; same is within %g%%", 100 * page->comparisons[1].threshold)
	           : "";

	print_figures_caveat(page->results);
	if (page->side_count > 2)
		mail_line(2, "Key: changes are from the first side; * the best%s.", same);
	else if (tested)
		mail_line(2, "Key: +/- is the change's 95%% interval%s.", same);
	if (tested && page->side_count > MOST_SIDES_IN_WORDS)
		mail_line(2, "  W worse; b better; = same; ? unclear; F failed.");
}
