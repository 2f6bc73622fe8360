/* The plain table: a header that names the columns, then a row per value. */
#include <math.h>
#include <string.h>
#include <strings.h>

#include "results/formats/readers.h"

#define FEWEST_COLUMNS 4 /* of ours, in a line that is taken for a header */
#define ID_DIGITS 16     /* export gives a run's id in the place of its number */

enum column { LABEL, RUN, METRIC, UNIT, BETTER, VALUE, COLUMNS };

static const char *const column_names[] = {"label",  "run",   "metric", "unit",
                                           "better", "value", NULL};

struct header {
	char separator;
	size_t
	    places[COLUMNS + 1]; /* from 1; 0 where absent. The last is of other names */
	size_t width;
	const char *twice; /* a name that two columns have, or NULL */
};

/* What is known of a run when its label and number come again below another header. */
struct run_state {
	uint32_t run, table; /* the last that had a row of it */
	const char *first_metric, *last_metric;
};

static struct reader {
	struct header header;
	struct cells cells;
	char decimal_mark;   /* 0 if no value settles it */
	const char *example; /* the value that does */
	uint32_t table;      /* counts the headers */
	size_t rows, prose_line;
} reader;

static size_t find_columns(const struct cells *cells, struct header *header)
{
	size_t found = 0;

	for (size_t i = 0; i < cells->count; i++) {
		const enum column column = place_in(column_names, cells->cell[i]);

		if (header->places[column] && column < COLUMNS)
			header->twice = column_names[column];
		found += !header->places[column] && column < COLUMNS;
		header->places[column] = i + 1;
	}
	return found;
}

static bool parse_header(const char *line, struct header *header)
{
	struct cells cells;

	for (const char *separator = "\t;,| "; *separator; separator++) {
		if (split_row(&(const char *){line}, *separator, &cells))
			continue;
		*header = (struct header){*separator, .width = cells.count};
		/* Prose may well hold some of our words. */
		if (find_columns(&cells, header) >=
		    (*separator == ' ' ? COLUMNS - 1 : FEWEST_COLUMNS))
			return true;
	}
	return false;
}

bool begins_table(const char *line)
{
	/* This is asked of every line, and few have either word. */
	for (const char *at = line; *(at += strcspn(at, "bB\n")) > '\n'; at++)
		if (!strncasecmp(at, "better", 6) || !strncasecmp(at, "bel", 3))
			return parse_header(line, &(struct header){0});
	return false;
}

static const char *cell(enum column column)
{
	const size_t place = reader.header.places[column] - 1;

	return place < reader.cells.count ? reader.cells.cell[place] : "";
}

/* The row's value, less the sign of an upper bound. */
static const char *figure(void)
{
	return cell(VALUE) + (*cell(VALUE) == '<' ? strspn(cell(VALUE), "< ") : 0);
}

/* Whether 1,234 is a thousand or one depends on the values that have only one reading. */
static void find_decimal_mark(const char *at)
{
	reader.decimal_mark = 0;
	while (*at && !begins_table(at) && !reader.decimal_mark &&
	       !split_row(&at, reader.header.separator, &reader.cells)) {
		const bool by_point = !isnan(number_with(figure(), '.')),
		           by_comma = !isnan(number_with(figure(), ','));

		if (by_point != by_comma &&
		    place_in(better_words, cell(BETTER)) != BETTER_UNSTATED) {
			reader.decimal_mark = by_point ? '.' : ',';
			reader.example = kept("%.40s", cell(VALUE));
		}
	}
}

/* A value, its reading with the other decimal mark, and how it was written. */
struct sample {
	double number, other_reading;
	char text[24];
};

/*
 * Beside 1.5, "1,600" may be a slip and not a thousand times as much; beside 987, "1.012"
 * may be a thousand times more. So the metric's last value of each doubtful kind
 * must read nearer to its last sure one our way than the other.
 */
static void check_scale(double number, double other_reading)
{
	enum { SURE, GROUPED, FRACTION, KINDS };
	struct sample *last =
	    recall(KINDS * sizeof *last, "scale %u %s", reader.table, cell(METRIC));
	struct sample *own = &last[number > other_reading   ? GROUPED
	                           : number < other_reading ? FRACTION
	                                                    : SURE];
	const double size = unit_named(cell(UNIT)).size;

	*own = (struct sample){number * size, other_reading * size, ""};
	append(own->text, sizeof own->text, "%s", cell(VALUE));
	/* Beside 0.5 or 987.5, a point is plainly a decimal one. */
	for (int kind = GROUPED;
	     *last->text && kind <= (isnan(last->other_reading) ? GROUPED : FRACTION);
	     kind++)
		if (fabs(log(last[kind].other_reading / last->number)) <
		    fabs(log(last[kind].number / last->number)))
			refuse("beside \"%s\", the mark in \"%s\" may be for decimals or "
			       "for thousands: "
			       "write all values with one decimal mark, and no grouping",
			       last->text, last[kind].text);
}

/* A value that stands for a failed measurement reads as NAN. */
static double read_number(const char *text)
{
	const bool comma = reader.decimal_mark == ',';
	const double number = number_with(text, comma ? ',' : '.'),
	             other_reading = number_with(text, comma ? '.' : ',');

	if (isnan(number) &&
	    (!*text || matches_any(lower_case(text), "- na n/a #n/a nan inf null")))
		return NAN;
	if (isnan(number) && !isnan(other_reading) && reader.decimal_mark)
		refuse(
		    "the value \"%.40s\" has a decimal %s, but \"%s\" has a %s: use one "
		    "mark in a table",
		    text, comma ? "point" : "comma", reader.example,
		    comma ? "comma" : "point");
	if (isnan(number))
		refuse("the value \"%.40s\" is not a number", text);
	if (number < 0)
		refuse("the value %.40s is negative", text);
	if (!reader.decimal_mark &&
	    (number > other_reading ||
	     (number < other_reading && reader.header.separator == ';')))
		refuse("the %s in \"%.40s\" may mark decimals or thousands: use a "
		       "decimal point, no "
		       "grouping, and tabs or commas between cells",
		       strchr(text, ',') ? "comma" : "point", text);
	if (number > 0)
		check_scale(number, other_reading);
	return number;
}

/* The run's number, and a date or host in other columns, tell equal values apart. */
static uint32_t add_run_of_row(void)
{
	const uint32_t run = add_run(cell(LABEL));
	const char *const *cells = reader.cells.cell, *id = cell(RUN);

	for (size_t i = 0; i < reader.cells.count; i++)
		if (cells[i] != cell(VALUE) && cells[i] != cell(UNIT))
			run_at(run)->identity += mix_text(0, cells[i]);
	if (strlen(id) == ID_DIGITS && strspn(id, DIGITS "abcdef") == ID_DIGITS)
		set_fact(run, "id", id);
	return run;
}

static uint32_t find_run(void)
{
	if (!*cell(RUN))
		return add_run_of_row();
	const char *metric = intern(cell(METRIC));
	struct run_state *state =
	    recall(sizeof *state, "run %s\t%s", cell(LABEL), cell(RUN));

	/* Joined tables each count their runs from 1; a long one repeats its header. */
	if (!state->table ||
	    (state->table != reader.table && metric == state->first_metric &&
	     metric != state->last_metric))
		*state = (struct run_state){add_run_of_row(), .first_metric = metric};
	state->table = reader.table;
	state->last_metric = metric;
	return state->run;
}

static void read_row(void)
{
	const size_t count = reader.cells.count, width = reader.header.width;
	const enum better better = place_in(better_words, cell(BETTER));

	if (count > width)
		refuse("the row has %zu columns but the header %zu", count, width);
	for (enum column c = LABEL; c < VALUE; c++)
		if (c != RUN && !*cell(c))
			refuse("the row has no %s%s", column_names[c],
			       count < width ? IF_WRAPPED : "");
	if (better == BETTER_UNSTATED)
		refuse("better is \"%.40s\", not lower, higher or none", cell(BETTER));
	const struct value value = {read_number(figure()),
	                            .marks = *cell(VALUE) == '<' ? MARK_BOUND : 0};

	/* Whoever made the table tried to measure this, so it is no skip. */
	if (!add_measurement(find_run(), cell(METRIC), cell(UNIT), better, value))
		source.results->remarks[source.results->remark_count - 1].kind =
		    REMARK_FAIL;
	reader.rows++;
}

static bool is_prose(void)
{
	const char separator = reader.header.separator;
	double number;

	for (size_t i = 0; separator != ' ' && i < reader.cells.count; i++)
		if (place_in(better_words, reader.cells.cell[i]) != BETTER_UNSTATED)
			return false;
	return place_in(better_words, cell(BETTER)) == BETTER_UNSTATED &&
	       (strchr(" |", separator) || !parse_decimal(cell(VALUE), &number));
}

/* Blank rows, comments, and rules such as Markdown has below its header. */
static bool holds_no_data(const char *line)
{
	return !reader.cells.count || (*reader.cells.cell[0] == '#' && is_prose()) ||
	       strspn(line, "-+=:|` \t") == strcspn(line, "\n");
}

static void read_rows(char separator)
{
	bool apart = false; /* from the rows above, by an empty line */

	for (; *source.at && !begins_table(source.at);
	     source.line += reader.cells.lines - 1) {
		const char *line = source.at,
		           *trouble = split_row(&source.at, separator, &reader.cells);

		source.line++;
		if (trouble && !apart)
			refuse("%s", trouble);
		/* Prose need not close its quotes. */
		if (trouble) {
			source.at = line_after(line);
			reader.cells = (struct cells){{"?"}, .count = 1, .lines = 1};
		}
		/* HTML ends a table in Markdown. */
		apart |= !reader.cells.count || (separator == '|' && *line == '<');
		if (holds_no_data(line))
			continue;
		apart = apart && is_prose();
		if (!apart)
			read_row();
		else if (!reader.prose_line)
			reader.prose_line = source.line;
	}
}

static void read_header(void)
{
	source.line++;
	reader.table++;
	if (!parse_header(source.at, &reader.header))
		refuse("the table's header is damaged");
	split_row(&source.at, reader.header.separator, &reader.cells);
	if (matches_any(reader.cells.cell[0], "*lower*[0-9]* *higher*[0-9]*"))
		refuse("a header is joined to the end of this row");
	source.line += reader.cells.lines - 1;
	if (reader.header.twice)
		refuse("two columns are named \"%s\"", reader.header.twice);
	for (size_t c = 0; c < COLUMNS; c++)
		if (c != RUN && !reader.header.places[c])
			refuse("the header has no \"%s\" column%s", column_names[c],
			       reader.header.separator == ' ' ? IF_WRAPPED : "");
}

void read_table(void)
{
	reader = (struct reader){0};
	while (*source.at) {
		if (skip_copy(begins_table))
			continue;
		read_header();
		find_decimal_mark(source.at);
		read_rows(reader.header.separator);
	}
	source.line = reader.prose_line;
	if (reader.prose_line)
		warn_of("passed over text that is no row of the table");
	if (reader.table && !reader.rows)
		refuse("the table has a header but no rows");
}
