/* The plain table: a header that names the columns, then a row per value. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "results/formats/cells.h"
#include "results/formats/readers.h"

#define MAX_TITLE_LINES 50
#define FEWEST_COLUMNS 4 /* of ours, in a line that is taken for a header */
#define ID_DIGITS 16     /* export gives a run's id in the place of its number */

enum column { LABEL, RUN, METRIC, UNIT, BETTER, VALUE, COLUMNS };

static const char *const column_names[COLUMNS] = {"label", "run",    "metric",
                                                  "unit",  "better", "value"};

/* What is known of a run when its label and number come again below another header. */
struct run_state {
	uint32_t run, table; /* the last that had a row of it */
	const char *first_metric, *last_metric;
};

/* A value, and how it was written. */
struct sample {
	double number;
	struct short_text text;
};

/* Of a metric in one table, to tell whether its "1,234" fits its other values. */
struct scale {
	uint32_t table;
	struct sample least, most_whole; /* of the values that have only one reading */
	struct sample grouped,
	    fraction; /* one like 1,234 that was read as 1234, or as 1.234 */
};

struct reader {
	struct source *source;
	struct cells cells;
	char separator;
	char decimal_mark;         /* 0 if no value settles it */
	struct short_text example; /* the value that settles it */
	size_t places[COLUMNS];    /* MAX_CELLS where absent */
	size_t width;
	uint32_t table; /* counts the headers */
	struct dictionary runs;
	struct run_state *states; /* by the number in runs */
	struct scale *scales;     /* by metric */
	size_t state_count, scale_count, rows, prose_line;
};

static const char *cell(const struct reader *reader, enum column column)
{
	const size_t place = reader->places[column];

	return place < reader->cells.count ? reader->cells.cell[place] : "";
}

/* The count of better_words if it is none of them. */
static size_t direction_in(const char *text)
{
	size_t better = 0;

	while (better < COUNT(better_words) &&
	       strcasecmp(text, better_words[better]) != 0)
		better++;
	return better;
}

/* How many of our columns the row names. *twice is set to one that is repeated. */
static size_t find_columns(struct reader *reader, const char **twice)
{
	size_t found = 0;

	for (size_t c = 0; c < COLUMNS; c++) {
		reader->places[c] = MAX_CELLS;
		for (size_t i = 0; i < reader->cells.count; i++) {
			if (strcasecmp(reader->cells.cell[i], column_names[c]) != 0)
				continue;
			if (reader->places[c] == MAX_CELLS)
				found++;
			else
				*twice = column_names[c];
			reader->places[c] = i;
		}
	}
	return found;
}

static bool check_header(struct reader *reader, const char *twice)
{
	if (twice)
		return refuse(reader->source, "two columns are named \"%s\"", twice);
	for (size_t c = 0; c < COLUMNS; c++)
		if (c != RUN && reader->places[c] == MAX_CELLS)
			return refuse(reader->source, "the header has no \"%s\" column%s",
			              column_names[c],
			              reader->separator == ' ' ? IF_WRAPPED : "");
	reader->width = reader->cells.count;
	return true;
}

/* Whether the line at *at names so many columns. If so, it is taken. */
static bool take_header(struct reader *reader, const char **at, size_t fewest,
                        const char **twice)
{
	for (const char *separator = "\t;,| "; *separator; separator++) {
		const char *end = *at;

		*twice = NULL;
		/* Prose may well hold some of our words. */
		if (split_row(&end, *separator, &reader->cells) ||
		    find_columns(reader, twice) <
		        (*separator == ' ' ? COLUMNS - 1 : fewest))
			continue;
		reader->separator = *separator;
		*at = end;
		return true;
	}
	return false;
}

bool begins_table(const char *line)
{
	struct reader reader;
	const char *twice;

	/* This is asked of every line, and few have either word. */
	for (const char *at = line; *(at += strcspn(at, "bB\n")) > '\n'; at++)
		if (!strncasecmp(at, "better", 6) || !strncasecmp(at, "bel", 3))
			return take_header(&reader, &line, FEWEST_COLUMNS, &twice);
	return false;
}

bool check_table_header(struct source *source)
{
	struct reader reader = {.source = source};
	const char *at = source->at, *twice;

	for (source->line = 1; *at && source->line <= MAX_TITLE_LINES; source->line++) {
		if (take_header(&reader, &at, FEWEST_COLUMNS - 1, &twice))
			return check_header(&reader, twice);
		at = line_after(at);
	}
	source->line = 0;
	return true;
}

/* Whether 1,234 is a thousand or one depends on the other values. */
static void find_decimal_mark(struct reader *reader)
{
	const char *at = reader->source->at;

	reader->decimal_mark = 0;
	while (*at && !begins_table(at) && !reader->decimal_mark &&
	       !split_row(&at, reader->separator, &reader->cells)) {
		if (direction_in(cell(reader, BETTER)) < COUNT(better_words))
			reader->decimal_mark = decimal_mark_of(cell(reader, VALUE));
		snprintf(reader->example.s, sizeof reader->example.s, "%s",
		         cell(reader, VALUE));
	}
}

static char decimal_mark(const struct reader *reader)
{
	return reader->decimal_mark == ',' ? ',' : '.';
}

/* A value that stands for a failed measurement reads as NAN. */
static bool read_number(struct reader *reader, struct value *value)
{
	static const char *const absent[] = {"",     "-",   "na",  "n/a",
	                                     "#n/a", "nan", "inf", "null"};
	const char *text = cell(reader, VALUE);
	const char mark = decimal_mark(reader);

	for (size_t i = 0; i < COUNT(absent); i++)
		if (!strcasecmp(text, absent[i]))
			return true;
	if (*text == '<') {
		value->marks = MARK_BOUND;
		text += strspn(text, "< ");
	}
	if (!reader->decimal_mark && strchr(text, ','))
		return refuse(reader->source,
		              "the comma in \"%.40s\" may mark decimals or thousands: "
		              "use a decimal point and no grouping",
		              text);
	if (!reader->decimal_mark && reader->separator == ';' && strchr(text, '.') &&
	    strpbrk(text, "123456789"))
		return refuse(reader->source,
		              "the point in \"%.40s\" may mark decimals or thousands: "
		              "save the table with tabs or commas",
		              text);
	if (parse_grouped(text, mark, &value->number))
		return value->number >= 0 ||
		       refuse(reader->source, "the value %.40s is negative", text);
	if (reader->decimal_mark &&
	    parse_grouped(text, mark == '.' ? ',' : '.', &value->number))
		return refuse(
		    reader->source,
		    "the value \"%.40s\" has a decimal %s, but \"%s\" has a %s: use "
		    "one mark in a table",
		    text, mark == '.' ? "comma" : "point", reader->example.s,
		    mark == '.' ? "point" : "comma");
	return refuse(reader->source, "the value \"%.40s\" is not a number", text);
}

/* Beside 1.5, "1,600" may be a slip and not a thousand times as much; beside 987, "1.012"
 * may be a thousand times more. The reading that is nearer to the others must be ours. */
static bool check_scale(struct reader *reader, struct value value)
{
	const char *text = cell(reader, VALUE), *mark = strpbrk(text, ".,");
	struct sample sample = {value.number, {""}};

	append(sample.text.s, sizeof sample.text.s, "%s", text);
	while (reader->scale_count <= value.metric)
		PUSH(reader->scales, reader->scale_count);
	struct scale *scale = &reader->scales[value.metric];

	if (scale->table != reader->table)
		*scale = (struct scale){reader->table, .least.number = HUGE_VAL,
		                        .fraction.number = HUGE_VAL};
	if (mark && !decimal_mark_of(text))
		*(*mark == decimal_mark(reader) ? &scale->fraction : &scale->grouped) =
		    sample;
	else if (sample.number < scale->least.number)
		scale->least = sample;
	if (!mark && sample.number > scale->most_whole.number)
		scale->most_whole = sample;
	const bool too_large = scale->grouped.number > sqrt(1000) * scale->least.number;

	if (!too_large && scale->most_whole.number <= sqrt(1000) * scale->fraction.number)
		return true;
	return refuse(
	    reader->source,
	    "beside \"%s\", the mark in \"%s\" may be for decimals or for thousands: "
	    "write all values with one decimal mark, and no grouping",
	    too_large ? scale->least.text.s : scale->most_whole.text.s,
	    too_large ? scale->grouped.text.s : scale->fraction.text.s);
}

/* The run's number, and a date or host in other columns, tell equal values apart. */
static uint32_t add_run_of_row(struct reader *reader)
{
	const uint32_t index = add_run(reader->source, cell(reader, LABEL));
	struct results *results = reader->source->results;
	const char *id = cell(reader, RUN);

	for (size_t i = 0; i < reader->cells.count; i++)
		if (i != reader->places[VALUE] && i != reader->places[UNIT])
			results->runs[index].identity += mix_text(
			    0, reader->cells.cell[i], strlen(reader->cells.cell[i]));
	if (strlen(id) == ID_DIGITS && strspn(id, DIGITS "abcdef") == ID_DIGITS)
		results_set_env(results, index, "id", id);
	return index;
}

static uint32_t find_run(struct reader *reader, const char *metric)
{
	char key[MAX_LINE + 2];

	if (!*cell(reader, RUN))
		return add_run_of_row(reader);
	snprintf(key, sizeof key, "%s\t%s", cell(reader, LABEL), cell(reader, RUN));
	const uint32_t number = dictionary_add(&reader->runs, key);
	struct run_state *state = number < reader->state_count
	                              ? &reader->states[number]
	                              : PUSH(reader->states, reader->state_count);

	/* Tables that were joined each count their runs from 1; a long one repeats its
	 * header. */
	if (!state->table ||
	    (state->table != reader->table && metric == state->first_metric &&
	     metric != state->last_metric))
		*state =
		    (struct run_state){add_run_of_row(reader), .first_metric = metric};
	state->table = reader->table;
	state->last_metric = metric;
	return state->run;
}

static bool read_row(struct reader *reader)
{
	struct source *source = reader->source;
	struct results *results = source->results;
	const char *name = results_keep(results, cell(reader, METRIC));
	const size_t better = direction_in(cell(reader, BETTER)),
	             values = results->value_count;
	struct value value = {.number = NAN};

	if (reader->cells.count > reader->width)
		return refuse(source, "the row has %zu columns but the header %zu",
		              reader->cells.count, reader->width);
	for (enum column c = LABEL; c < VALUE; c++)
		if (c != RUN && !*cell(reader, c))
			return refuse(source, "the row has no %s%s", column_names[c],
			              reader->cells.count < reader->width ? IF_WRAPPED
			                                                  : "");
	if (better == COUNT(better_words))
		return refuse(source, "better is \"%.40s\", not lower, higher or none",
		              cell(reader, BETTER));
	if (!read_number(reader, &value) ||
	    !add_measurement(source, find_run(reader, name), name, cell(reader, UNIT),
	                     (enum better)better, value))
		return false;
	reader->rows++;
	if (results->value_count > values)
		return value.number == 0 || check_scale(reader, results->values[values]);
	/* Whoever made the table tried to measure this. */
	results->remarks[results->remark_count - 1].kind = REMARK_FAIL;
	return true;
}

static bool is_prose(const struct reader *reader)
{
	double number;

	for (size_t i = 0; reader->separator != ' ' && i < reader->cells.count; i++)
		if (direction_in(reader->cells.cell[i]) < COUNT(better_words))
			return false;
	return direction_in(cell(reader, BETTER)) == COUNT(better_words) &&
	       (strchr(" |", reader->separator) ||
	        !parse_decimal(cell(reader, VALUE), &number));
}

/* Blank rows, comments, and rules such as Markdown has below its header. */
static bool holds_no_data(const struct reader *reader, const char *line)
{
	const size_t length = strcspn(line, "\n");

	return !reader->cells.count ||
	       (*reader->cells.cell[0] == '#' && is_prose(reader)) ||
	       strspn(line, "-+=:|` \t") == length;
}

static bool read_rows(struct reader *reader)
{
	struct source *source = reader->source;
	bool apart = false; /* from the rows above, by an empty line */

	find_decimal_mark(reader);
	for (source->line++; *source->at && !begins_table(source->at);
	     source->line += reader->cells.lines) {
		const char *line = source->at;
		const char *trouble =
		    split_row(&source->at, reader->separator, &reader->cells);

		if (trouble && !apart)
			return refuse(source, "%s", trouble);
		/* Prose need not close its quotes. */
		if (trouble) {
			source->at = line_after(line);
			reader->cells = (struct cells){{"?"}, .count = 1, .lines = 1};
		}
		/* HTML ends a table in Markdown. */
		apart |=
		    !reader->cells.count || (reader->separator == '|' && *line == '<');
		if (holds_no_data(reader, line))
			continue;
		apart &= is_prose(reader);
		if (apart && !reader->prose_line)
			reader->prose_line = source->line;
		if (!apart && !read_row(reader))
			return false;
	}
	source->line--;
	return true;
}

static bool read_header(struct reader *reader)
{
	struct source *source = reader->source;
	const char *twice;

	source->line++;
	reader->table++;
	if (!take_header(reader, &source->at, FEWEST_COLUMNS, &twice))
		return refuse(source, "the table's header is damaged");
	if (matches_any(reader->cells.cell[0], "*lower*[0-9]* *higher*[0-9]*"))
		return refuse(source, "a header is joined to the end of this row");
	source->line += reader->cells.lines - 1;
	return check_header(reader, twice);
}

bool read_table(struct source *source)
{
	struct reader reader = {.source = source};
	bool good = true;

	while (good && *source->at)
		good = skip_copy(source, begins_table) ||
		       (read_header(&reader) && read_rows(&reader));
	source->line = reader.prose_line;
	if (good && reader.prose_line)
		warn_of(source, "passed over text that is no row of the table");
	if (good && !reader.rows && reader.table)
		good = refuse(source, "the table has a header but no rows");
	free(reader.states);
	free(reader.scales);
	dictionary_free(&reader.runs);
	return good;
}
