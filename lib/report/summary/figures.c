/* A summary's figures, with their spreads and marks, and the key to those. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/basis.h"
#include "report/mail.h"
#include "report/markdown.h"
#include "report/summary/parts.h"

enum { LEAST_LABEL = 8 };

struct estimate figure_of(struct summary *summary, uint32_t metric, uint32_t config)
{
	if (metric == NOT_FOUND)
		return (struct estimate){.kind = NO_VALUE};
	struct estimate figure =
	    estimate_of(results_series(summary->results, metric, config));

	summary->shown[metric] = true;
	if (figure.kind != NO_VALUE && summary->undisturbed &&
	    summary->results->metrics[metric].basis == WHOLE_SPAN)
		figure.marks |= MARK_WHOLE_SPAN;
	return figure;
}

struct short_text marks_text(struct summary *summary, const struct estimate *cell,
                             const struct best *best)
{
	struct short_text text = {""};
	const bool unsteady = cell->spread > UNSTEADY_SPREAD + 1e-9;
	const bool near_best = is_near_best(cell, best);

	append(text.s, sizeof text.s, "%s%s%s%s%s", near_best ? "=" : "",
	       unsteady ? "!" : "", cell->marks & MARK_BUSY ? "b" : "",
	       cell->marks & MARK_PAGED ? "p" : "",
	       cell->marks & MARK_NO_SPAN      ? "u"
	       : cell->marks & MARK_WHOLE_SPAN ? "w"
	                                       : "");
	summary->notations |= cell->marks | (unsteady ? SHOWS_UNSTEADY : 0) |
	                      (near_best ? SHOWS_NEAR_BEST : 0) |
	                      (best_ranks(best) ? SHOWS_BEST : 0) |
	                      (cell->kind == NO_VALUE ? SHOWS_MISSING : 0);
	return text;
}

static struct short_text spread_text(struct summary *summary, const struct estimate *cell,
                                     const struct best *best, bool narrow)
{
	const struct {
		unsigned notation;
		const char *sign;
	} forms[] = {[RANGE] = {SHOWS_RANGE, "~"},
	             [INTERVAL] = {narrow ? SHOWS_BARE_INTERVAL : SHOWS_INTERVAL,
	                           narrow ? "" : "+/-"}};
	struct short_text text = {""};

	/* A bare spread would be taken for a percentage of the best. */
	if (narrow && best_ranks(best)) {
		summary->notations |= SHOWS_NO_SPREADS;
	} else if (cell->kind == ONE_VALUE) {
		summary->notations |= SHOWS_ONE_VALUE;
		append(text.s, sizeof text.s, " n=1");
	} else if (cell->kind != NO_VALUE) {
		summary->notations |= forms[cell->kind].notation;
		append(text.s, sizeof text.s, " %s%s", forms[cell->kind].sign,
		       percent_text(cell->spread).s);
	}
	return text;
}

void add_figure_column(struct table *table, const char *head)
{
	if (!table->column_count)
		table_column(table, COLUMN_KEY, "");
	table_column(table, COLUMN_FIGURE, head);
	table_column(table, COLUMN_SUFFIX, is_markdown() ? "spread" : "");
	table->least_label = LEAST_LABEL;
	table->most_figures = SUMMARY_COLUMNS;
}

/* A row has one unit, which suits its smallest figure, or else the best. */
bool add_figures(struct summary *summary, struct table *table, const char *label,
                 const struct place *places, size_t count)
{
	struct estimate *cells = allocate(count, sizeof *cells);
	const char *base_unit = NULL;
	double least = INFINITY;

	for (size_t i = 0; i < count; i++) {
		cells[i] = figure_of(summary, places[i].metric, places[i].config);
		if (cells[i].kind == NO_VALUE)
			continue;
		const struct best *best = &summary->best[places[i].metric];

		base_unit = summary->results->metrics[places[i].metric].unit;
		least = fmin(least,
		             best_ranks(best) ? best->estimate.figure : cells[i].figure);
	}
	const struct unit unit = unit_for(base_unit ? base_unit : "", least);

	if (base_unit) {
		table_row(table, "  %s", label);
		table_cell(table, "%s", unit.name);
	}
	for (size_t i = 0; base_unit && i < count; i++) {
		const struct best *best = cells[i].kind == NO_VALUE
		                              ? &no_best
		                              : &summary->best[places[i].metric];
		const struct short_text marks = marks_text(summary, &cells[i], best);

		table_cell(table, "%s", figure_text(&cells[i], best, unit).s);
		table_cell(table, "%*s%s%s", count == 1 ? (int)strlen(" +/-10%") : 0,
		           spread_text(summary, &cells[i], best, count > 2).s,
		           count == 1 && *marks.s ? " " : "", marks.s);
	}
	free(cells);
	return base_unit != NULL;
}

void print_key(const struct summary *summary)
{
	static const struct {
		unsigned notation;
		const char *text;
	} entries[] = {
	    {SHOWS_BEST, "* the best"},
	    {SHOWS_BEST, "2.0x twice the best, where lower is better"},
	    {SHOWS_BEST, "50% half the best, where higher is better"},
	    {SHOWS_NEAR_BEST, "= its spread reaches the best's"},
	    {SHOWS_NO_SPREADS, "for spreads, see the plain summary"},
	    {SHOWS_INTERVAL, "+/- holds the 95% interval"},
	    {SHOWS_BARE_INTERVAL, "a bare % holds the 95% interval"},
	    {SHOWS_RANGE,
	     "~ holds the range of under 6 values, which the next often leaves"},
	    {SHOWS_ONE_VALUE, "n=1 one value, spread unknown"},
	    {SHOWS_UNSTEADY, "! unsteady (over 10%)"},
	    {MARK_BUSY, "b CPU was busy"},
	    {MARK_PAGED, "p paged"},
	    {MARK_WHOLE_SPAN, "w from whole spans, disturbances included"},
	    {MARK_NO_SPAN, "u from undisturbed moments, unlike the rest of its row"},
	    {MARK_BOUND, "< upper bound"},
	    {SHOWS_MISSING, "- missing"},
	};
	char line[1024] = "";

	append(line, sizeof line, "Key: %s",
	       summary->undisturbed ? "best quartiles, or medians if w" : "medians");

	/* Lines break only between entries. */
	for (size_t i = 0; i < COUNT(entries); i++) {
		if (!(summary->notations & entries[i].notation))
			continue;
		append(line, sizeof line, ";");
		if (!is_markdown() &&
		    mail_width(line) + mail_width(entries[i].text) + 2 > MAIL_WIDTH) {
			mail_line(2, "%s", line);
			snprintf(line, sizeof line, " ");
		}
		append(line, sizeof line, " %s", entries[i].text);
	}
	if (summary->notations)
		mail_line(2, "%s", line);
}
