#include "report/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/mail.h"
#include "report/markdown.h"

enum { HEAD_LINES = 3, WIDEST_KEY = 8, WIDEST_MARKS = 3, HANG = 4, LINE_SIZE = 4096 };

struct table_column {
	enum column_kind kind;
	struct words head;
	int width;
};

struct table_line {
	enum { ROW, NOTE, HEADING } kind;
	const char *text;
	struct words cells;
	size_t after; /* for a note, how many cells its row had by then */
};

/* The columns that are printed side by side, after the labels and the key. */
struct block {
	size_t first, end;
	int gap, label;
};

void table_column(struct table *table, enum column_kind kind, const char *head)
{
	*PUSH(table->columns, table->column_count) =
	    (struct table_column){kind, .head = split_words(head, "\n")};
}

static bool is_kind(const struct table *table, size_t column, enum column_kind kind)
{
	return column < table->column_count && table->columns[column].kind == kind;
}

void table_row(struct table *table, const char *label)
{
	table->last_row = table->line_count;
	*PUSH(table->lines, table->line_count) = (struct table_line){ROW, .text = label};
}

void table_cell(struct table *table, const char *text)
{
	struct table_line *row = &table->lines[table->last_row];

	/* A key that is too long for its column follows the label, in brackets. */
	if (is_kind(table, row->cells.count, COLUMN_KEY) &&
	    mail_width(text) > WIDEST_KEY) {
		row->text = kept("%s (%s)", row->text, text);
		text = "";
	}
	add_word(&row->cells, text);
}

void table_note(struct table *table, const char *text)
{
	const size_t after = table->lines[table->last_row].cells.count;

	*PUSH(table->lines, table->line_count) =
	    (struct table_line){NOTE, text, .after = after};
}

void table_heading(struct table *table, const char *text)
{
	*PUSH(table->lines, table->line_count) =
	    (struct table_line){HEADING, .text = text};
}

static const char *cell_of(const struct table_line *line, size_t column)
{
	return column < line->cells.count ? line->cells.at[column] : "";
}

static int larger(int a, int b)
{
	return a > b ? a : b;
}

static int smaller(int a, int b)
{
	return a < b ? a : b;
}

/* From the right: a head may reach over the suffixes after it, unless mere marks. */
static void measure_columns(struct table *table)
{
	int spare = 0;

	for (size_t c = table->column_count; c--;) {
		struct table_column *column = &table->columns[c];

		for (size_t r = 0; r < table->line_count; r++)
			column->width = larger(column->width,
			                       mail_width(cell_of(&table->lines[r], c)));
		if (column->kind == COLUMN_SUFFIX)
			column->head.count = 0;
		for (size_t h = 0; h < column->head.count; h++)
			column->width =
			    larger(column->width, mail_width(column->head.at[h]) -
			                              (spare > WIDEST_MARKS ? spare : 0));
		spare = column->kind == COLUMN_SUFFIX ? spare + column->width : 0;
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

static struct block block_from(const struct table *table, size_t first, int longest)
{
	struct block block = {first, first, .gap = 1};

	while (block.end < table->column_count) {
		struct block wider = block;

		while (is_kind(table, ++wider.end, COLUMN_SUFFIX))
			continue;
		if (block.end > first &&
		    label_room(table, wider) < smaller(longest, table->least_label))
			break;
		block = wider;
	}
	if (label_room(table, (struct block){first, block.end, .gap = 2}) >= longest)
		block.gap = 2;
	block.label = larger(smaller(label_room(table, block), longest), 0);
	return block;
}

/* Pads the line so that the text begins at this place, if it is not past it. */
static void put(char line[LINE_SIZE], int place, const char *text)
{
	if (*text)
		append(line, LINE_SIZE, "%*s%s", larger(place - mail_width(line), 0), "",
		       text);
}

/* A row's cells; or without a row, the line of the heads that is so far up. */
static void lay_out(const struct table *table, struct block block,
                    const struct table_line *row, size_t up, char line[LINE_SIZE])
{
	int place = 0;

	*line = 0;
	for (size_t c = 0; c < block.end; c++) {
		const struct table_column *column = &table->columns[c];
		const struct words *head = &column->head;
		const char *text = row                ? cell_of(row, c)
		                   : up < head->count ? head->at[head->count - 1 - up]
		                                      : "";

		if (!is_in(table, block, c))
			continue;
		const bool is_suffix = column->kind == COLUMN_SUFFIX;

		place += is_suffix ? 0 : block.gap;
		put(line,
		    place + (is_suffix ? 0 : larger(column->width - mail_width(text), 0)),
		    text);
		place += column->width;
	}
}

/* To keep its free text on its line, a row leaves its columns and closes up. */
static bool print_closed_up(struct block block, const char *label, const char *cells,
                            const char *aside)
{
	const struct words words = split_words(cells, " ");
	const char *end = kept("%s %s", join_words(&words, " "), aside);
	const int gap = smaller(MAIL_WIDTH - mail_width(end), block.label + block.gap) -
	                mail_width(label);

	if (gap > 0)
		mail_line(0, "%s%*s%s", label, gap, "", end);
	return gap > 0;
}

static void print_row(const struct table *table, struct block block,
                      const struct table_line *row)
{
	const char *aside = cell_of(row, table->column_count),
	           *rest = strstr(aside, "  ");
	const int end = block.label + MAIL_WIDTH - label_room(table, block),
	          width = mail_width(aside);
	char cells[LINE_SIZE], line[LINE_SIZE] = "";

	lay_out(table, block, row, 0, cells);
	const int blanks = (int)strspn(cells, " ");
	const bool fits =
	    !width || block.label + mail_width(cells) + 2 + width <= MAIL_WIDTH;

	if (!fits && table->brief &&
	    (print_closed_up(block, row->text, cells, aside) ||
	     (rest && print_closed_up(block, row->text, cells, rest + 2))))
		return;
	append(line, sizeof line, "%.1000s", row->text);
	if (mail_width(line) >= block.label + blanks) {
		mail_line(HANG, "%s", line);
		*line = 0;
	}
	put(line, block.label + blanks, cells + blanks);
	if (!fits) {
		mail_line(HANG, "%s", line);
		snprintf(line, sizeof line, "%*s", HANG + 2, "");
	}
	put(line, smaller(end + 2, MAIL_WIDTH - width), aside);
	mail_line(HANG + 2 * (width > 0), "%s", line);
}

/* A section moves to the left, as far as its labels allow, to keep free text in line. */
static struct block fit_section(const struct table *table, struct block block,
                                size_t start)
{
	int width = block.label, longest = 0;

	for (size_t r = start; r < table->line_count && table->lines[r].kind != HEADING;
	     r++) {
		const int aside =
		    mail_width(cell_of(&table->lines[r], table->column_count));

		if (aside)
			width = smaller(width, label_room(table, block) - 2 - aside);
		longest = larger(longest, mail_width(table->lines[r].text));
	}
	block.label = smaller(block.label, larger(width, longest));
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

	for (size_t up = HEAD_LINES; up--;) {
		lay_out(table, block, NULL, up, heads);
		if (*heads)
			mail_line(HANG, "%*s%s", block.label, "", heads);
	}
	for (size_t r = 0; r < table->line_count; r++) {
		const struct table_line *line = &table->lines[r];

		if (line->kind == HEADING) {
			heading = line->text;
			section = fit_section(table, block, r + 1);
		} else if (line->kind == NOTE) {
			if (line->after > block.first && line->after <= block.end)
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
	const size_t start = is_kind(table, 0, COLUMN_KEY);
	int longest = 0;

	measure_columns(table);
	for (size_t r = 0; r < table->line_count; r++)
		if (table->lines[r].kind == ROW)
			longest = larger(longest, mail_width(table->lines[r].text));
	for (size_t first = start; table->line_count && first < table->column_count;) {
		const struct block block = block_from(table, first, longest);

		if (table->title || first > start)
			mail_gap();
		if (table->title)
			mail_line(HANG, "%s", table->title);
		print_block(table, block);
		first = block.end;
	}
}

/* A line's cells, or without a line the heads. A suffix without a head shares a cell. */
static void print_markdown_row(const struct table *table, const struct table_line *line,
                               bool has_asides)
{
	struct words cells = {0};

	add_word(&cells, line ? line->text : "row");
	for (size_t c = 0; c < table->column_count; c++) {
		const struct table_column *column = &table->columns[c];
		const char *text = line                 ? cell_of(line, c)
		                   : column->head.count ? join_words(&column->head, " ")
		                   : column->kind == COLUMN_KEY    ? "unit"
		                   : column->kind == COLUMN_FIGURE ? "median"
		                                                   : "";

		if (column->kind == COLUMN_SUFFIX && !column->head.count)
			text = kept("%s%s", cells.at[--cells.count], text);
		add_word(&cells, text);
	}
	if (has_asides)
		add_word(&cells, line ? cell_of(line, table->column_count) : "also");
	markdown_row(cells, line && line->kind == HEADING ? "**" : "");
}

static void print_markdown(const struct table *table)
{
	bool has_asides = false;

	for (size_t r = 0; r < table->line_count; r++)
		has_asides |= *cell_of(&table->lines[r], table->column_count) != 0;
	mail_gap();
	if (table->title)
		mail_line(HANG, "%s", table->title);
	print_markdown_row(table, NULL, has_asides);
	for (size_t r = 0; r < table->line_count; r++)
		print_markdown_row(table, &table->lines[r], has_asides);
}

void table_print(struct table *table)
{
	if (table->line_count && in_markdown && !captured_lines)
		print_markdown(table);
	else
		print_text(table);
	free(table->lines);
	free(table->columns);
	*table = (struct table){0};
}
