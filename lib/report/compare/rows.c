/* A comparison's table. results/printed/comparison.c reads it back. */
#include <math.h>

#include "report/best.h"
#include "report/compare/page.h"
#include "report/environment/environment.h"
#include "report/mail.h"
#include "report/markdown.h"
#include "report/remarks.h"
#include "report/table.h"

enum {
	LEAST_LABEL = 26,
	NOTE_WIDTH = MAIL_WIDTH - 4,
	MOST_SIDES_IN_WORDS = 3, /* with more, a letter stands for each verdict */
};

/* How much is said under a row: in a mail, and with --all. */
static const struct detail {
	size_t functions, moves, counters;
	int width;
} details[2] = {{5, 1, 2, NOTE_WIDTH}, {12, 6, SIZE_MAX, INT32_MAX}};

static const char *verdict_text(const struct page *page, enum verdict verdict)
{
	static const char *const letters[VERDICTS] = {
	    [VERDICT_WORSE] = "W",   [VERDICT_BETTER] = "b",  [VERDICT_SAME] = "=",
	    [VERDICT_UNCLEAR] = "?", [VERDICT_UNTESTED] = "", [VERDICT_MISSING] = "",
	    [VERDICT_FAILED] = "F"};

	if (page->side_count > MOST_SIDES_IN_WORDS)
		return letters[verdict];
	return verdict == VERDICT_WORSE    ? "WORSE"
	       : verdict == VERDICT_FAILED ? "FAILED"
	                                   : verdict_words[verdict];
}

/* A row has one unit, which suits its smallest figure above 0. */
static struct unit unit_of(const struct row *row)
{
	double least = INFINITY;

	for (size_t i = 0; i < row->cell_count; i++)
		for (int side = 0; side < 2; side++) {
			const struct change *change = row->cells[i].change;
			const double median = (side ? change->new : change->base).figure;

			least = median > 0 ? fmin(least, median) : least;
		}
	return unit_for(row->metric->unit, isfinite(least) ? least : 0);
}

/* For ranking. Each side has its own pairs and basis, so only its change can be used. */
static double standing(const struct change *change)
{
	if (change->new.kind == NO_VALUE || change->verdict == VERDICT_FAILED)
		return NAN;
	return change->base.figure > 0 ? change->new.figure / change->base.figure
	                               : change->new.figure;
}

static double base_standing(const struct row *row)
{
	const struct estimate *base = &row->cells->change->base;

	return base->kind == NO_VALUE ? NAN : (double)(base->figure > 0);
}

/* The best standing of several sides; NAN if there is none, or all are equal. */
static double best_of(const struct page *page, const struct row *row)
{
	double least = base_standing(row), most = least;

	for (size_t i = 0; i < row->cell_count; i++) {
		const struct change *change = row->cells[i].change;

		if ((change->base.marks | change->new.marks) & MARK_BOUND)
			return NAN;
		least = fmin(least, standing(change));
		most = fmax(most, standing(change));
	}
	if (page->side_count == 2 || row->metric->better == BETTER_NONE ||
	    row->metric->role == ROLE_CONTROL || least == most)
		return NAN;
	return row->metric->better == BETTER_LOWER ? least : most;
}

/* Why its figures or its verdict are not the usual ones; else NULL. */
static const char *reason_for(const struct page *page, const struct cell *cell)
{
	static const char *const doubts[] = {
	    [DOUBT_NONE] = NULL,
	    [DOUBT_COMPETITOR] = "another process wanted its CPU",
	    [DOUBT_DRIFT] = "the machine's drift could explain it",
	    [DOUBT_PLACING] = "the host moved its CPUs nearer or farther apart",
	    [DOUBT_COUNTING] = NULL};
	const struct change *change = cell->change;

	if (probe_changed(page->results, change->metric, 0, cell->side->comparison.new))
		return "its probe changed what it measures";
	if ((change->base.marks ^ change->new.marks) & MARK_NO_SPAN)
		return "not alike: only one figure is from undisturbed moments";
	if (change->by_total)
		return "all time over all work, since a slow or rare part counts";
	/* DISTURBED says it once, for all the rows of a long list. */
	return page->style.all && change->doubt == DOUBT_DRIFT ? NULL
	                                                       : doubts[change->doubt];
}

static void add_causes(const struct page *page, struct table *table,
                       const struct row *row, const struct cell *cell)
{
	const struct detail *detail = &details[page->style.all];
	const char *whose = page->side_count > 2 ? kept("%s: ", cell->side->head) : "";
	const struct parts *parts = &cell->parts;
	struct words counters = cell->counters.texts;

	if (reason_for(page, cell))
		table_note(table, "%s%s", whose, reason_for(page, cell));
	if (parts->known)
		table_note(table, "%s%s", whose,
		           parts_text(row->metric, parts, detail->functions,
		                      detail->width - mail_width(whose)));
	/* In a mail, only work that would else seem to be a cause. */
	for (size_t i = 0; i < parts->move_count && i < detail->moves; i++)
		if (page->style.all || parts->moves[i].amount >= fabs(parts->change) / 2)
			table_note(table, "%s%s", whose,
			           move_text(row->metric, &parts->moves[i]));
	counters.count = min_u64(counters.count, detail->counters);
	if (counters.count)
		table_note(table, "%s%s", whose, join_words(&counters, ", "));
}

static void add_notes(const struct page *page, struct table *table, const struct row *row)
{
	struct words notes = {0};
	bool alike = true;

	for (size_t side = 0; row->notes && side < page->side_count; side++) {
		alike &= row->notes[side] == row->notes[0];
		if (row->notes[side])
			add_word(&notes, kept("%s: %.100s", page->sides[side].head,
			                      row->notes[side]));
	}
	if (notes.count && alike)
		table_note(table, "%.200s", row->notes[0]);
	else if (notes.count)
		table_note(table, "%s",
		           list_text(&notes, page->style.all ? SIZE_MAX : 4));
}

/* Among several sides, one has only its change; its own figure, if the base has none. */
static void add_side(const struct page *page, struct table *table,
                     const struct change *change, struct unit unit, double best)
{
	const char *shown = change_in(change, unit, page->side_count > 2);

	if (page->side_count > 2) {
		table_cell(table, "%s%s", standing(change) == best ? "*" : "",
		           *shown ? shown : figure_text(&change->new, &no_best, unit).s);
	} else {
		table_cell(table, "%s", figure_text(&change->new, &no_best, unit).s);
		table_cell(table, "%s", shown);
		table_cell(table, "%s", margin_text(change, shown));
	}
	const bool speaks =
	    page->side_count == 2 ||
	    (change->verdict != VERDICT_MISSING && change->verdict != VERDICT_UNTESTED);
	const char *verdict = speaks ? verdict_text(page, change->verdict) : "";

	table_cell(table, "%s%s", *verdict ? " " : "", verdict);
}

static void add_row(const struct page *page, struct table *table, const struct row *row)
{
	const struct metric *metric = row->metric;
	const struct unit unit = unit_of(row);
	const struct estimate *base = &row->cells->change->base;
	const double best = best_of(page, row);
	const struct cell *cell = row->cells;
	const enum better usual =
	    matches_any(metric->unit, "*/s") ? BETTER_HIGHER : BETTER_LOWER;

	table_row(table, "%s%s%s", metric->name,
	          page->undisturbed && cell->change->basis == WHOLE_SPAN ? " (w)" : "",
	          metric->better == usual         ? ""
	          : metric->better == BETTER_NONE ? " (neither)"
	                                          : direction_text(metric->better));
	table_cell(table, "%s", unit.name);
	table_cell(table, "%s%s", base_standing(row) == best ? "*" : "",
	           figure_text(base, &no_best, unit).s);
	FOR_LATER_SIDES (side, page) {
		if (cell == row->cells + row->cell_count || cell->side != side) {
			table_cell(table, "-");
			table_cell(table, "%s", "");
		} else {
			add_side(page, table, cell->change, unit, best);
			add_causes(page, table, row, cell++);
		}
		if (side == page->sides + 1)
			add_notes(page, table, row);
	}
}

/* The leader, its followers that have room, and one line for the others. */
static void add_group(const struct page *page, struct table *table,
                      const struct row *leader)
{
	struct words others = {0};

	for (const struct row *row = leader; row < page->rows + page->row_count; row++)
		if (row->leader == leader && row->priority < page->shown)
			add_row(page, table, row);
		else if (row->leader == leader)
			add_word(&others, row->interest != CHANGED
			                      ? row->metric->name
			                      : kept("%s %s", row->metric->name,
			                             change_in(row->lead->change,
			                                       unit_of(row), false)));
	if (others.count)
		table_note(table, "likewise %s",
		           fitted_list(&others, NOTE_WIDTH - mail_width("likewise ")));
}

static void add_columns(const struct page *page, struct table *table)
{
	table_column(table, COLUMN_KEY, "");
	for (size_t side = 0; side < page->side_count; side++) {
		table_column(table, COLUMN_FIGURE, page->sides[side].head);
		if (side && page->side_count == 2) {
			table_column(table, COLUMN_FIGURE, "change");
			table_column(table, COLUMN_SUFFIX,
			             is_markdown() ? "interval" : "");
		}
		if (side)
			table_column(table, COLUMN_SUFFIX,
			             is_markdown() && page->side_count == 2 ? "verdict"
			                                                    : "");
	}
}

void print_rows(const void *subject)
{
	const struct page *page = subject;
	/* Two sides are never parted. */
	struct table table = {.least_label = page->side_count > 2 ? LEAST_LABEL : 0};
	const struct row *end = page->rows + page->row_count;

	add_columns(page, &table);
	for (const struct row *row = page->rows; page->style.all && row < end; row++) {
		if (*row->metric->section &&
		    (row == page->rows ||
		     row->metric->section != row[-1].metric->section))
			table_heading(&table, "%.200s:", row->metric->section);
		add_row(page, &table, row);
	}
	/* Losses come before gains. */
	for (int later = 0; !page->style.all && later < 2; later++)
		for (const struct row *row = page->rows; row < end; row++)
			if (row->leader == row && row->priority < page->shown &&
			    later == (row->lead->change->verdict != VERDICT_WORSE))
				add_group(page, &table, row);
	if (table.line_count)
		mail_gap();
	table_print(&table);
}

void print_rows_key(const struct page *page)
{
	const bool many = page->side_count > 2;
	bool tested = false;

	FOR_LATER_SIDES (side, page)
		for (int verdict = 0; verdict <= VERDICT_UNCLEAR; verdict++)
			tested |= side->comparison.tally[verdict] > 0;
	const char *same = tested ? kept("; same is within %g%%",
	                                 100 * page->sides[1].comparison.threshold)
	                          : "";

	if (many)
		mail_line(2, "Key: changes are from the first side; * the best%s.", same);
	else if (tested)
		mail_line(2, "Key: +/- is the change's 95%% interval%s.", same);
	if (tested && page->side_count > MOST_SIDES_IN_WORDS)
		mail_line(2, "  W worse; b better; = same; ? unclear; F failed.");
}
