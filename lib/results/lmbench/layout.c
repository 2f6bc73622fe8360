#include "results/lmbench/layout.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void copy_table_line(const char *text, char line[TABLE_WIDTH + 1])
{
	size_t length = 0;

	for (; *text && *text != '\n' && length < TABLE_WIDTH; text++)
		do
			line[length++] = (char)(*text == '\t' ? ' ' : *text);
		while (*text == '\t' && length % 8 && length < TABLE_WIDTH);
	line[length] = 0;
	flatten(line);
}

bool add_spans(struct spans *spans, const char *line, int from)
{
	for (const char *at = line + strnlen(line, (size_t)from);
	     *(at += strspn(at, " "));) {
		const int start = (int)(at - line), length = (int)strcspn(at, " ");

		if (spans->count == TABLE_COLUMNS)
			return false;
		struct span *span = &spans->at[spans->count++];

		*span = (struct span){.start = start, .end = start + length};
		snprintf(span->text, sizeof span->text, "%.*s", length, at);
		at += length;
	}
	return true;
}

bool is_table_heading(const char *text)
{
	text += strspn(text, " \t");
	if (!starts_with(text, "Host ") && !starts_with(text, "Host\t"))
		return false;
	text += strlen("Host");
	text += strspn(text, " \t");
	return starts_with(text, "OS ") || starts_with(text, "OS\t");
}

static bool is_dashes(const char *text)
{
	return text[strspn(text, " \t")] == '-' &&
	       strspn(text, "- \t") == strcspn(text, "\n");
}

static void next_line(struct source *source, char line[TABLE_WIDTH + 1])
{
	copy_table_line(source->at, line);
	source->at = line_after(source->at);
	source->line++;
}

/* Dashes that were wrapped follow the others after one blank. */
static bool read_dashes(struct source *source, struct spans *columns)
{
	char line[TABLE_WIDTH + 1];

	while (is_dashes(source->at)) {
		next_line(source, line);
		if (!add_spans(columns, line, 0))
			return false;
		if (!columns->unmoved)
			columns->unmoved = columns->count;
	}
	for (size_t i = 0; i < columns->count; i++) {
		struct span *column = &columns->at[i];

		*column->text = 0;
		if (i >= columns->unmoved) {
			column->end += column[-1].end + 1 - column->start;
			column->start = column[-1].end + 1;
		}
	}
	return columns->count > OS_COLUMN + 1;
}

/* Negative for the gap between them. */
static int overlap(const struct span *a, const struct span *b, int shift)
{
	return (a->end - shift < b->end ? a->end - shift : b->end) -
	       (a->start - shift > b->start ? a->start - shift : b->start);
}

static size_t column_under(const struct spans *columns, const struct span *word,
                           int shift)
{
	size_t best = 0;

	for (size_t i = 1; i < columns->count; i++)
		if (overlap(word, &columns->at[i], shift) >
		    overlap(word, &columns->at[best], shift))
			best = i;
	return best;
}

/* Words that were wrapped off a heading's line are those of the last columns. */
static void add_headings(struct layout *layout, const struct spans *words)
{
	struct spans *columns = &layout->columns;

	layout->wrapped |= words->unmoved < words->count;
	for (size_t i = 0; i < words->count; i++) {
		const size_t from_end = (size_t)min_u64(words->count - i, columns->count);
		struct span *column =
		    &columns
		         ->at[i < words->unmoved ? column_under(columns, &words->at[i], 0)
		                                 : columns->count - from_end];

		for (const char *at = words->at[i].text; *at; at++)
			append(column->text, sizeof column->text, "%c",
			       tolower((unsigned char)*at));
	}
}

bool read_layout(struct source *source, struct layout *layout)
{
	const struct span *os = &layout->columns.at[OS_COLUMN];
	char lines[HEADING_LINES][TABLE_WIDTH + 1];
	struct spans words = {0};
	size_t count = 0;

	*layout = (struct layout){0};
	while (count < HEADING_LINES && !is_dashes(source->at))
		next_line(source, lines[count++]);
	if (!read_dashes(source, &layout->columns))
		return false;
	layout->wrapped = layout->columns.unmoved < layout->columns.count;
	for (size_t i = 0; i < count; i++) {
		/* The heading's lower lines are blank below Host and OS. */
		const bool begins = !i || (int)strspn(lines[i], " ") >= os->end;

		if (begins) {
			add_headings(layout, &words);
			words = (struct spans){0};
		}
		if (!add_spans(&words, lines[i], 0))
			return false;
		if (begins)
			words.unmoved = words.count;
	}
	add_headings(layout, &words);
	return !strcmp(layout->columns.at[HOST_COLUMN].text, "host") &&
	       !strcmp(os->text, "os");
}

static bool fits(const struct span *figure, const struct span *column)
{
	return figure->end - figure->start < column->end - column[-1].end;
}

/* A figure too wide for its column pushes the rest of the row to the right. */
static bool place_by_position(const struct spans *columns, size_t first, size_t end,
                              const struct spans *figures, size_t *places)
{
	int shift = 0;

	for (size_t i = 0; i < figures->count; i++) {
		const struct span *figure = &figures->at[i];

		places[i] = column_under(columns, figure, shift);
		const struct span *column = &columns->at[places[i]];

		if (places[i] < first || places[i] >= end ||
		    overlap(figure, column, shift) < 1)
			return false;
		if (!fits(figure, column) && figure->end > column->end)
			shift = figure->end - column->end;
		first = places[i] + 1;
	}
	return true;
}

/* How many figures, from the first on, end just where a column does. */
static size_t place_aligned(const struct spans *columns, size_t first, size_t end,
                            const struct spans *figures, size_t *places)
{
	size_t count = 0;

	for (size_t c = first; c < end && count < figures->unmoved; c++)
		if (figures->at[count].end == columns->at[c].end)
			places[count++] = c;
	/* A single blank may be all that is left of an empty cell. */
	if (count > 1 && figures->at[count - 1].start == figures->at[count - 2].end + 1)
		count--;
	return count;
}

/*
 * Wrapping swallows empty cells. The figures that it moved are placed as far left
 * as their widths allow, and then as far right: only if both agree is it no guess.
 */
static bool place_wrapped(const struct spans *columns, size_t first, size_t end,
                          const struct spans *figures, size_t *places)
{
	const size_t aligned = place_aligned(columns, first, end, figures, places);
	size_t c = aligned ? places[aligned - 1] + 1 : first;

	for (size_t i = aligned; i < figures->count; i++) {
		while (c < end && !fits(&figures->at[i], &columns->at[c]))
			c++;
		if (c == end)
			return false;
		places[i] = c++;
	}
	for (size_t i = figures->count; i-- > aligned; end = places[i])
		for (c = places[i] + 1; c < end; c++)
			if (fits(&figures->at[i], &columns->at[c]))
				return false;
	return true;
}

bool place_figures(const struct layout *layout, size_t first, size_t end,
                   const struct spans *figures, size_t places[TABLE_COLUMNS])
{
	if (first + figures->count == end) {
		for (size_t i = 0; i < figures->count; i++)
			places[i] = first + i;
		return true;
	}
	if (layout->wrapped || figures->unmoved < figures->count)
		return place_wrapped(&layout->columns, first, end, figures, places);
	return place_by_position(&layout->columns, first, end, figures, places);
}
