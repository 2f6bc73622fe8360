/* The columns of one of lmbench's summary tables, and which word belongs to which. */
#include <string.h>

#include "results/lmbench/lmbench.h"

enum { TABLE_WIDTH = 255, HEADING_LINES = 3, HOST_WIDTH = 10 };

char *table_line(const char *text)
{
	char *line = lasting(TABLE_WIDTH + 8, 1);

	for (size_t length = 0; *text && *text != '\n' && length < TABLE_WIDTH; text++)
		do
			line[length++] = *text;
		while (*text == '\t' && length % 8);
	flatten(line);
	return line;
}

struct spans spans_of(const char *line, int from)
{
	struct spans spans = {0};

	for (const char *at = line + strnlen(line, (size_t)from);
	     *(at += strspn(at, " ")) && spans.count < MOST_SPANS; at += strcspn(at, " "))
		spans.at[spans.count++] =
		    (struct span){(int)(at - line), (int)(at + strcspn(at, " ") - line),
		                  up_to(at, " ")};
	spans.unmoved = spans.count;
	return spans;
}

struct spans take_spans(int from, bool (*is_wrapped_off)(const char *line))
{
	const char *line = table_line(source.at);
	const size_t unmoved = spans_of(line, from).count;

	/* Where the mailer broke the line, there was at least one blank. */
	for (take_line();
	     strlen(line) < TABLE_WIDTH && is_wrapped_off(table_line(source.at));)
		line = kept("%s %s", line, take_line());
	struct spans spans = spans_of(line, from);

	spans.unmoved = unmoved;
	for (size_t i = unmoved; i && i < spans.count; i++) {
		spans.at[i].start = spans.at[i - 1].end + 1;
		spans.at[i].end = spans.at[i].start + (int)strlen(spans.at[i].text);
	}
	return spans;
}

static bool is_dashes(const char *line)
{
	return strchr(line, '-') && !line[strspn(line, "- ")];
}

/* A heading's own lower lines are blank below Host. */
static bool is_off_heading(const char *line)
{
	return strspn(line, " ") < HOST_WIDTH && !is_dashes(line);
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
static void add_headings(struct spans *columns, const struct spans *words)
{
	for (size_t i = 0; i < words->count; i++) {
		struct span *column =
		    &columns->at[i < words->unmoved
		                     ? column_under(columns, &words->at[i], 0)
		                     : columns->count -
		                           min_u64(words->count - i, columns->count)];

		column->text = kept("%s%s", column->text, lower_case(words->at[i].text));
	}
}

bool read_layout(struct layout *layout)
{
	struct spans lines[HEADING_LINES], *columns = &layout->columns;
	size_t count = 0;

	while (count < HEADING_LINES && !is_dashes(table_line(source.at)))
		lines[count++] = take_spans(0, is_off_heading);
	if (!is_dashes(table_line(source.at)))
		return false;
	*columns = take_spans(0, is_dashes);
	if (columns->count <= OS_COLUMN + 1)
		return false;
	layout->wrapped = columns->unmoved < columns->count;
	for (size_t c = 0; c < columns->count; c++)
		columns->at[c].text = "";
	for (size_t i = 0; i < count; i++) {
		add_headings(columns, &lines[i]);
		layout->wrapped |= lines[i].unmoved < lines[i].count;
	}
	layout->first =
	    OS_COLUMN + 1 + !strcmp(columns->at[OS_COLUMN + 1].text, "description");
	layout->end =
	    columns->count - !strcmp(columns->at[columns->count - 1].text, "guesses");
	return !strcmp(columns->at[HOST_COLUMN].text, "host") &&
	       !strcmp(columns->at[OS_COLUMN].text, "os");
}

static bool fits(const struct span *figure, const struct span *column)
{
	return figure->end - figure->start < column->end - column[-1].end;
}

/* A figure too wide for its column pushes the rest of the row to the right. */
static bool place_by_position(const struct layout *layout, const struct spans *figures,
                              size_t *places)
{
	int shift = 0;

	for (size_t i = 0; i < figures->count; i++) {
		const struct span *figure = &figures->at[i];

		places[i] = column_under(&layout->columns, figure, shift);
		const struct span *column = &layout->columns.at[places[i]];

		if (places[i] < (i ? places[i - 1] + 1 : layout->first) ||
		    places[i] >= layout->end || overlap(figure, column, shift) < 1)
			return false;
		if (!fits(figure, column) && figure->end > column->end)
			shift = figure->end - column->end;
	}
	return true;
}

/*
 * Wrapping swallows empty cells. The first figures stay where they end just as a column
 * does. The others are placed as far left as their widths allow, and that is no guess
 * only if none of them could stand further right.
 */
static bool place_wrapped(const struct layout *layout, const struct spans *figures,
                          size_t *places)
{
	const struct span *columns = layout->columns.at, *figure = figures->at;
	size_t aligned = 0, end = layout->end, c;

	for (c = layout->first; c < end && aligned < figures->unmoved; c++)
		if (figure[aligned].end == columns[c].end)
			places[aligned++] = c;
	/* A single blank may be all that is left of an empty cell. */
	aligned -=
	    aligned > 1 && figure[aligned - 1].start == figure[aligned - 2].end + 1;
	c = aligned ? places[aligned - 1] + 1 : layout->first;
	for (size_t i = aligned; i < figures->count; places[i++] = c++) {
		while (c < end && !fits(&figure[i], &columns[c]))
			c++;
		if (c >= end)
			return false;
	}
	for (size_t i = figures->count; i-- > aligned; end = places[i])
		for (c = places[i] + 1; c < end; c++)
			if (fits(&figure[i], &columns[c]))
				return false;
	return true;
}

bool place_figures(const struct layout *layout, const struct spans *figures,
                   size_t places[MOST_SPANS])
{
	for (size_t i = 0; i < figures->count; i++)
		places[i] = layout->first + i;
	return layout->first + figures->count == layout->end ||
	       (layout->wrapped || figures->unmoved < figures->count
	            ? place_wrapped(layout, figures, places)
	            : place_by_position(layout, figures, places));
}
