#include "report/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/store.h"
#include "report/mail.h"
#include "report/markdown.h"

enum { HEAD_LINES = 3, WIDEST_KEY = 8, WIDEST_MARKS = 3, HANG = 4, LINE_SIZE = 4096 };

struct table_column {
	enum column_kind kind;
	char head[HEAD_LINES][MAIL_WIDTH + 1]; /* the last lines are the ones in use */
	int width;
};

struct table_line {
	enum { ROW, NOTE, HEADING } kind;
	char *text;
	char **cells;
	size_t count; /* of a row's cells; for a note, of those before it */
};

/* The columns that are printed side by side, after the labels and the key. */
struct block {
	size_t first, end;
	int gap, label;
};

void table_column(struct table *table, enum column_kind kind, const char *head)
{
	struct table_column *column = PUSH(table->columns, table->column_count);
	size_t line = HEAD_LINES - 1;

	column->kind = kind;
	for (const char *at = head; line && (at = strchr(at, '\n')); at++)
		line--;
	for (; line < HEAD_LINES; line++) {
		const size_t length = strcspn(head, "\n");

		append(column->head[line], sizeof *column->head, "%.*s", (int)length,
		       head);
		head += length + (head[length] != 0);
	}
}

void table_row(struct table *table, const char *format, ...)
{
	struct table_line *line = PUSH(table->lines, table->line_count);

	FORMAT_ARGUMENTS(line->text, format);
	table->last_row = table->line_count - 1;
}

void table_cell(struct table *table, const char *format, ...)
{
	struct table_line *row = &table->lines[table->last_row];

	FORMAT_ARGUMENTS(*PUSH(row->cells, row->count), format);
}

void table_note(struct table *table, const char *format, ...)
{
	struct table_line *line = PUSH(table->lines, table->line_count);

	line->kind = NOTE;
	line->count = table->lines[table->last_row].count;
	FORMAT_ARGUMENTS(line->text, format);
}

void table_heading(struct table *table, const char *format, ...)
{
	struct table_line *line = PUSH(table->lines, table->line_count);

	line->kind = HEADING;
	FORMAT_ARGUMENTS(line->text, format);
}

static const char *cell_of(const struct table_line *line, size_t column)
{
	return line->kind == ROW && column < line->count ? line->cells[column] : "";
}

static bool is_kind(const struct table *table, size_t column, enum column_kind kind)
{
	return column < table->column_count && table->columns[column].kind == kind;
}

static bool has_long_key(const struct table *table, const struct table_line *row)
{
	return is_kind(table, 0, COLUMN_KEY) && mail_width(cell_of(row, 0)) > WIDEST_KEY;
}

static int larger(int a, int b)
{
	return a > b ? a : b;
}

/* From the right: a head may reach over suffixes that have none, unless mere marks. */
static void measure_columns(struct table *table)
{
	int spare[HEAD_LINES] = {0};

	for (size_t c = table->column_count; c--;) {
		struct table_column *column = &table->columns[c];

		for (size_t r = 0; r < table->line_count; r++)
			if (c || !has_long_key(table, &table->lines[r]))
				column->width =
				    larger(column->width,
				           mail_width(cell_of(&table->lines[r], c)));
		for (size_t h = 0; h < HEAD_LINES; h++)
			column->width = larger(
			    column->width, mail_width(column->head[h]) -
			                       (spare[h] > WIDEST_MARKS ? spare[h] : 0));
		for (size_t h = 0; h < HEAD_LINES; h++)
			spare[h] = column->kind == COLUMN_SUFFIX && !*column->head[h]
			               ? spare[h] + column->width
			               : 0;
	}
}

static bool is_in(const struct table *table, struct block block, size_t column)
{
	return is_kind(table, column, COLUMN_KEY) ||
	       (column >= block.first && column < block.end);
}

/* What the block's columns leave of a line. */
static int label_room(const struct table *table, struct block block)
{
	int room = MAIL_WIDTH;

	for (size_t c = 0; c < block.end; c++)
		if (is_in(table, block, c))
			room -= table->columns[c].width +
			        (is_kind(table, c, COLUMN_SUFFIX) ? 0 : block.gap);
	return room;
}

static int longest_label(const struct table *table, int limit)
{
	int longest = 0;

	for (size_t r = 0; r < table->line_count; r++)
		if (table->lines[r].kind == ROW &&
		    mail_width(table->lines[r].text) <= limit)
			longest = larger(longest, mail_width(table->lines[r].text));
	return longest;
}

static struct block block_from(const struct table *table, size_t first)
{
	const int longest = longest_label(table, INT32_MAX);
	const int least = longest < table->least_label ? longest : table->least_label;
	struct block block = {first, first, .gap = 1};

	for (int figures = 1; block.end < table->column_count; figures++) {
		struct block wider = block;

		while (is_kind(table, ++wider.end, COLUMN_SUFFIX))
			continue;
		if (figures > 1 && (label_room(table, wider) < least ||
		                    figures - 1 == table->most_figures))
			break;
		block = wider;
	}
	if (label_room(table, (struct block){first, block.end, .gap = 2}) >= longest)
		block.gap = 2;
	const int room = label_room(table, block);

	block.label = larger(room < longest ? room : longest, 0);
	return block;
}

/* Pads the line so that the text begins at this place, if it is not past it. */
static void put(char line[LINE_SIZE], int place, const char *text)
{
	if (*text)
		append(line, LINE_SIZE, "%*s%s", larger(place - mail_width(line), 0), "",
		       text);
}

/* A row's cells, or without a row one line of the heads. Returns their full width. */
static int lay_out(const struct table *table, struct block block,
                   const struct table_line *row, size_t head, char line[LINE_SIZE])
{
	int place = 0;

	*line = 0;
	for (size_t c = 0; c < block.end; c++) {
		const struct table_column *column = &table->columns[c];
		const char *text = row ? cell_of(row, c) : column->head[head];

		if (!is_in(table, block, c))
			continue;
		if (row && !c && has_long_key(table, row))
			text = "";
		if (column->kind == COLUMN_SUFFIX) {
			put(line, place, text);
		} else {
			place += block.gap;
			put(line, place + larger(column->width - mail_width(text), 0),
			    text);
		}
		place += column->width;
	}
	return place;
}

static void print_row(const struct table *table, struct block block,
                      const struct table_line *row)
{
	const char *aside = cell_of(row, table->column_count);
	char cells[LINE_SIZE], line[LINE_SIZE] = "";
	const int end = block.label + lay_out(table, block, row, 0, cells);
	const int blanks = (int)strspn(cells, " "), width = mail_width(aside);

	append(line, sizeof line, "%.1000s", row->text);
	if (has_long_key(table, row))
		append(line, sizeof line, " (%.200s)", cell_of(row, 0));
	if (mail_width(line) >= block.label + blanks) {
		mail_line(HANG, "%s", line);
		*line = 0;
	}
	put(line, block.label + blanks, cells + blanks);
	if (width && mail_width(line) + 2 + width > MAIL_WIDTH) {
		mail_line(HANG, "%s", line);
		snprintf(line, sizeof line, "%*s", HANG + 2, "");
	}
	put(line, end + 2 + width < MAIL_WIDTH ? end + 2 : MAIL_WIDTH - width, aside);
	mail_line(HANG + 2 * (width > 0), "%s", line);
}

/* A section moves to the left, as far as its labels allow, to keep free text in line. */
static struct block fit_section(const struct table *table, struct block block,
                                size_t start)
{
	const int room = label_room(table, block) - 2;
	int width = block.label, longest = 0;

	for (size_t r = start; r < table->line_count && table->lines[r].kind != HEADING;
	     r++) {
		const struct table_line *row = &table->lines[r];
		const int aside = mail_width(cell_of(row, table->column_count));

		if (aside && room - aside < width)
			width = room - aside;
		if (row->kind == ROW)
			longest = larger(longest, mail_width(row->text));
	}
	if (longest < block.label)
		block.label = larger(width, longest);
	return block;
}

/* Where a table continues, a row that has no figure there is left out. */
static bool is_blank(const struct table *table, struct block block,
                     const struct table_line *row)
{
	for (size_t c = block.first; c < block.end; c++)
		if (is_kind(table, c, COLUMN_FIGURE) && *cell_of(row, c) &&
		    strcmp(cell_of(row, c), "-") != 0)
			return false;
	return block.end < table->column_count ||
	       block.first > is_kind(table, 0, COLUMN_KEY);
}

static void print_block(const struct table *table, struct block block)
{
	struct block section = block;
	const char *heading = NULL;
	char heads[LINE_SIZE];

	for (size_t h = 0; h < HEAD_LINES; h++) {
		lay_out(table, block, NULL, h, heads);
		if (*heads)
			mail_line(HANG, "%*s%s", block.label, "", heads);
	}
	for (size_t r = 0; r < table->line_count; r++) {
		const struct table_line *line = &table->lines[r];

		if (line->kind == HEADING) {
			heading = line->text;
			section = fit_section(table, block, r + 1);
		} else if (line->kind == NOTE) {
			if (line->count > block.first && line->count <= block.end)
				mail_line(HANG + 2, "%*s%s", HANG, "", line->text);
		} else if (!is_blank(table, block, line)) {
			if (heading)
				mail_line(HANG, "%s", heading);
			heading = NULL;
			print_row(table, section, line);
		}
	}
}

static void print_text(struct table *table)
{
	measure_columns(table);
	const size_t start = is_kind(table, 0, COLUMN_KEY);

	for (size_t first = start; first < table->column_count;) {
		const struct block block = block_from(table, first);

		if (table->title || first > start)
			mail_gap();
		if (table->title)
			mail_line(HANG, "%s", table->title);
		print_block(table, block);
		first = block.end;
	}
}

/* In Markdown, a suffix without a head shares the cell before it. */
static bool shares_cell(const struct table *table, size_t column)
{
	return is_kind(table, column, COLUMN_SUFFIX) &&
	       !*table->columns[column].head[HEAD_LINES - 1];
}

static void print_markdown_heads(const struct table *table, bool has_asides)
{
	markdown_cell("row", "");
	for (size_t c = 0; c < table->column_count; c++) {
		const struct table_column *column = &table->columns[c];
		char head[LINE_SIZE] = "";

		for (size_t h = 0; h < HEAD_LINES; h++)
			append(head, sizeof head, " %s", column->head[h]);
		if (*column->head[HEAD_LINES - 1] || *column->head[HEAD_LINES - 2])
			markdown_cell(head, "");
		else if (column->kind != COLUMN_SUFFIX)
			markdown_cell(column->kind == COLUMN_KEY ? "unit" : "median", "");
	}
	if (has_asides)
		markdown_cell("also", "");
	markdown_end_row();
}

static void print_markdown(const struct table *table)
{
	bool has_asides = false;

	for (size_t r = 0; r < table->line_count; r++)
		has_asides |= *cell_of(&table->lines[r], table->column_count) != 0;
	if (table->title) {
		mail_gap();
		mail_line(HANG, "%s", table->title);
	}
	print_markdown_heads(table, has_asides);
	for (size_t r = 0; r < table->line_count; r++) {
		const struct table_line *line = &table->lines[r];
		char cell[LINE_SIZE] = "";

		markdown_cell(line->text, line->kind == HEADING ? "**" : "");
		for (size_t c = 0; c < table->column_count + has_asides; c++) {
			append(cell, sizeof cell, "%s", cell_of(line, c));
			if (shares_cell(table, c + 1))
				continue;
			markdown_cell(cell, "");
			*cell = 0;
		}
		markdown_end_row();
	}
}

void table_print(struct table *table)
{
	if (table->line_count && is_markdown())
		print_markdown(table);
	else if (table->line_count)
		print_text(table);
	for (size_t r = 0; r < table->line_count; r++) {
		struct table_line *line = &table->lines[r];

		for (size_t c = 0; line->kind == ROW && c < line->count; c++)
			free(line->cells[c]);
		free((void *)line->cells);
		free(line->text);
	}
	free(table->lines);
	free(table->columns);
	*table = (struct table){0};
}
