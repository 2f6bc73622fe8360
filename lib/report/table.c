#include "report/table.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/mail.h"
#include "report/units.h"

#define WIDEST_UNIT 8
#define WIDEST_LABEL 44

struct row_text {
	const char *unit;
	struct short_text number[TABLE_COLUMNS], spread[TABLE_COLUMNS];
};

struct widths {
	int label, unit, number[TABLE_COLUMNS], spread[TABLE_COLUMNS];
};

static void widen(int *width, int wanted)
{
	if (*width < wanted)
		*width = wanted;
}

static struct short_text spread_text(const struct estimate *cell, bool narrow,
                                     struct legend *legend)
{
	struct short_text text = {""};
	const bool unsteady = cell->spread > UNSTEADY_SPREAD + 1e-9;

	if (cell->kind == ONE_VALUE)
		append(text.s, sizeof text.s, "n=1");
	else if (cell->kind != NO_VALUE)
		append(text.s, sizeof text.s, "%s%s",
		       cell->kind == RANGE ? "~"
		       : narrow            ? ""
		                           : "+/-",
		       percent_text(cell->spread).s);
	append(text.s, sizeof text.s, "%s%s%s", unsteady ? "!" : "",
	       cell->marks & MARK_BUSY ? "b" : "", cell->marks & MARK_PAGED ? "p" : "");
	legend->interval |= cell->kind == INTERVAL && !narrow;
	legend->short_interval |= cell->kind == INTERVAL && narrow;
	legend->range |= cell->kind == RANGE;
	legend->one_value |= cell->kind == ONE_VALUE;
	legend->missing |= cell->kind == NO_VALUE;
	legend->unsteady |= unsteady;
	legend->marks |= cell->marks;
	return text;
}

/* A row has one unit, which suits its smallest figure. */
static struct row_text text_of(const struct row *row, size_t columns,
                               struct legend *legend)
{
	double least = INFINITY;

	for (size_t i = 0; i < columns; i++)
		if (row->cells[i].kind != NO_VALUE)
			least = fmin(least, row->cells[i].median);
	const struct unit unit = unit_for(row->unit, least);
	struct row_text text = {.unit = unit.name};

	for (size_t i = 0; i < columns; i++) {
		const struct estimate *cell = &row->cells[i];

		append(text.number[i].s, sizeof text.number[i].s, "%s%s",
		       cell->marks & MARK_BOUND ? "<" : "",
		       cell->kind == NO_VALUE ? "-"
		                              : number_text(cell->median / unit.size).s);
		text.spread[i] = spread_text(cell, columns > 2, legend);
	}
	return text;
}

static struct widths measure(const struct table *table, struct legend *legend)
{
	struct widths widths = {0};

	for (size_t r = 0; r < table->row_count; r++) {
		const struct row *row = &table->rows[r];

		if (!row->unit)
			continue;
		const struct row_text text = text_of(row, table->columns, legend);

		if (mail_width(row->label) <= WIDEST_LABEL)
			widen(&widths.label, mail_width(row->label));
		if (mail_width(text.unit) <= WIDEST_UNIT)
			widen(&widths.unit, mail_width(text.unit));
		for (size_t i = 0; i < table->columns; i++) {
			widen(&widths.number[i], mail_width(text.number[i].s));
			widen(&widths.spread[i], mail_width(text.spread[i].s));
		}
	}
	int room = MAIL_WIDTH - 3 - widths.unit;

	for (size_t i = 0; i < table->columns; i++) {
		if (table->heads[i])
			widen(&widths.number[i],
			      mail_width(table->heads[i]) - 1 - widths.spread[i]);
		room -= 2 + widths.number[i] + widths.spread[i];
	}
	if (widths.label > room)
		widths.label = room > 0 ? room : 0;
	return widths;
}

/* Adds text at the right of a field; printf would count bytes, not columns. */
static void add_right(char *line, size_t size, int width, const char *text)
{
	const int gap = width - mail_width(text);

	append(line, size, " %*s%s", gap > 0 ? gap : 0, "", text);
}

static void add_beside(char *line, size_t size, const char *figures)
{
	/* Rather give up the padding than the first figure. */
	for (size_t end = strlen(line);
	     line[end - 1] == ' ' &&
	     mail_width(line) + 1 + (int)strcspn(figures, ",") > MAIL_WIDTH;
	     end--)
		line[end - 1] = 0;
	for (const char *gap = " "; *figures; gap = ", ") {
		const char *end = strstr(figures, ", ");
		const int length = (int)(end ? (size_t)(end - figures) : strlen(figures));

		if (mail_width(line) + mail_width(gap) + length > MAIL_WIDTH)
			return;
		append(line, size, "%s%.*s", gap, length, figures);
		figures += length + (end ? 2 : 0);
	}
}

static void print_row(const struct row *row, size_t columns, const struct widths *widths,
                      struct legend *legend)
{
	const struct row_text text = text_of(row, columns, legend);
	const bool long_unit = mail_width(text.unit) > widths->unit;
	const char *label = row->label;
	char line[1024] = "";

	if (long_unit || mail_width(label) > widths->label) {
		mail_line(4, long_unit ? "  %s (%s)" : "  %s%.0s", label, text.unit);
		label = "";
	}
	append(line, sizeof line, "  %s%*s", label, widths->label - mail_width(label),
	       "");
	add_right(line, sizeof line, widths->unit, long_unit ? "" : text.unit);
	for (size_t i = 0; i < columns; i++)
		append(line, sizeof line, " %*s %-*s", widths->number[i],
		       text.number[i].s, widths->spread[i], text.spread[i].s);
	add_beside(line, sizeof line, row->beside);
	mail_line(4, "%s", line);
}

void table_print(struct table *table, struct legend *legend)
{
	const struct widths widths = measure(table, legend);

	if (table->row_count && table->heads[0]) {
		char line[1024] = "";

		append(line, sizeof line, "%*s", 3 + widths.label + widths.unit, "");
		for (size_t i = 0; i < table->columns; i++)
			add_right(line, sizeof line,
			          widths.number[i] + 1 + widths.spread[i],
			          table->heads[i]);
		mail_line(4, "%s", line);
	}
	for (size_t r = 0; r < table->row_count; r++)
		if (table->rows[r].unit)
			print_row(&table->rows[r], table->columns, &widths, legend);
		else
			mail_line(4, "%s", table->rows[r].label);
	free(table->rows);
	table->rows = NULL;
	table->row_count = 0;
}

void legend_print(const struct legend *legend)
{
	const struct {
		bool used;
		const char *text;
	} entries[] = {
	    {legend->interval, "+/- holds the median's 95% interval"},
	    {legend->short_interval, "a bare % holds the median's 95% interval"},
	    {legend->range, "~ holds the range (under 6 rounds or runs)"},
	    {legend->one_value, "n=1 one value, spread unknown"},
	    {legend->unsteady, "! unsteady (over 10%)"},
	    {(legend->marks & MARK_BUSY) != 0, "b CPU was busy"},
	    {(legend->marks & MARK_PAGED) != 0, "p paged"},
	    {(legend->marks & MARK_BOUND) != 0, "< upper bound"},
	    {legend->missing, "- missing"},
	};
	char line[2 * MAIL_WIDTH] = "Key: medians";
	bool any = false;

	/* Lines break only between entries. */
	for (size_t i = 0; i < COUNT(entries); i++) {
		if (!entries[i].used)
			continue;
		append(line, sizeof line, ";");
		if (mail_width(line) + mail_width(entries[i].text) + 2 > MAIL_WIDTH) {
			puts(line);
			snprintf(line, sizeof line, " ");
		}
		append(line, sizeof line, " %s", entries[i].text);
		any = true;
	}
	if (any)
		puts(line);
}
