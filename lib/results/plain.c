/* The plain table: a header that names the columns, then a row per value. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "results/cells.h"
#include "results/units.h"

#define MAX_TITLE_LINES 50
#define FEWEST_COLUMNS 4    /* of ours, in a line that is taken for a header */
#define LONGEST_JOINED 1024 /* bytes in a line before a header that is joined to it */
#define TABLE_RANK 1000     /* after the sections of results files */

enum column { LABEL, RUN, METRIC, UNIT, BETTER, VALUE, COLUMNS };

static const char *const column_names[COLUMNS] = {"label", "run",    "metric",
                                                  "unit",  "better", "value"};

/* What is known of a run when its label and number come again below another header. */
struct run_state {
	uint32_t run, table; /* the last that had a row of it */
	uint32_t first_metric, last_metric;
	bool resumed; /* below another header, with no warning yet */
};

/* Of a metric in one table, to tell whether its "1,234" fits its other values. */
struct scale {
	uint32_t table;
	double least, most; /* of the certain values, and of the whole ones */
	double doubtful;    /* the first such as 1,234, as it was read */
	size_t line;        /* of that */
	bool mark_of_thousands, warned;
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
	struct dictionary runs, tables, doubtful_units;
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

/* The name of a column, in quotes or between bars or not, with which the text begins. */
static bool starts_with_column(const char *text)
{
	text += strspn(text, "|\" *");
	for (size_t c = 0; c < COLUMNS; c++)
		if (!strncasecmp(text, column_names[c], strlen(column_names[c])))
			return true;
	return false;
}

static size_t count_columns(const char *line)
{
	struct reader reader;
	const char *twice;

	return take_header(&reader, &line, FEWEST_COLUMNS, &twice)
	           ? find_columns(&reader, &twice)
	           : 0;
}

/* Whether a header begins here, at the end of a line that had no line break. */
static bool is_joined_header(const char *line, const char *at, size_t columns)
{
	const bool quoted = at > line + 1 && at[-1] == ' ' && at[-2] == '>';

	if (*at == ' ' || (!quoted && strchr("\t;, *_-", at[-1])) ||
	    !starts_with_column(at))
		return false;
	const size_t own = count_columns(at);
	/* A column of the user's may be named "dryrun", but a row has a number. */
	const bool after_number = strcspn(line, "0123456789") < (size_t)(at - line);

	if (own < COLUMNS - 1 || quoted)
		return own >= COLUMNS - 1;
	if (*at == '|')
		return at[-1] == '|'
		           ? after_number
		           : at == strchr(line, '|') && at[strcspn(at, "\n") - 1] == '|';
	return own > columns &&
	       (after_number || strncasecmp(at, "run", strlen("run")) != 0);
}

const char *find_table_header(const char *line)
{
	const size_t columns = count_columns(line);
	const size_t length = (size_t)min_u64(strcspn(line, "\n"), LONGEST_JOINED);

	for (size_t i = 1; i < length; i++)
		if (is_joined_header(line, line + i, columns))
			return line + i;
	return columns ? line : NULL;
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
	return true;
}

/* Cheaply, since it is asked of every row. */
static bool is_header(const char *line)
{
	const size_t length = strcspn(line, "\n");

	for (size_t i = 0; i + strlen("better") <= length; i++)
		if ((line[i] | 0x20) == 'b' &&
		    !strncasecmp(line + i, "better", strlen("better")))
			return count_columns(line) != 0;
	return false;
}

/* Whether 1,234 is a thousand or one depends on the other values. */
static void find_decimal_mark(struct reader *reader, const char *end)
{
	const char *at = reader->source->at;

	reader->decimal_mark = 0;
	while (at < end && !reader->decimal_mark &&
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

/* Beside 1.5, "1,600" is more likely a slip than a thousand times as much; and beside
 * 987, "1.012" than a thousandth. */
static void check_scale(struct reader *reader, struct value value)
{
	const char *text = cell(reader, VALUE), *mark = strpbrk(text, ".,");
	struct source at_value = *reader->source;

	while (reader->scale_count <= value.metric)
		PUSH(reader->scales, reader->scale_count);
	struct scale *scale = &reader->scales[value.metric];

	if (scale->table != reader->table)
		*scale = (struct scale){.table = reader->table, .least = HUGE_VAL};
	if (!mark || decimal_mark_of(text)) {
		scale->least = fmin(scale->least, value.number);
		scale->most = mark ? scale->most : fmax(scale->most, value.number);
	} else if (!scale->line ||
	           (!scale->mark_of_thousands && *mark != decimal_mark(reader))) {
		scale->doubtful = value.number;
		scale->line = reader->source->line;
		scale->mark_of_thousands = *mark != decimal_mark(reader);
	}
	if (!scale->line || scale->warned ||
	    (scale->mark_of_thousands ? scale->doubtful / scale->least
	                              : scale->most / scale->doubtful) < sqrt(1000))
		return;
	scale->warned = true;
	at_value.line = scale->line;
	refuse(&at_value,
	       "the %s in this value is taken to mark %s, but the metric's other values "
	       "are far %s: "
	       "write them all alike, and with no grouping",
	       (decimal_mark(reader) == '.') == scale->mark_of_thousands ? "comma"
	                                                                 : "point",
	       scale->mark_of_thousands ? "thousands" : "decimals",
	       scale->mark_of_thousands ? "smaller" : "larger");
	keep_as_warning(&at_value);
}

static void check_unit(struct reader *reader, struct unit unit)
{
	const uint32_t known = reader->doubtful_units.count;
	char text[160] = "";

	if (!may_be_bits_or_bytes(unit.name) ||
	    dictionary_add(&reader->doubtful_units, unit.name) < known)
		return;
	append(text, sizeof text,
	       "\"%s\" may mean bits or bytes, and is taken for %s: write \"bit\" or "
	       "\"byte\" to be sure",
	       unit.name, strchr(unit.name, 'B') ? "bits" : "bytes");
	warn_of(reader->source, text);
}

/* Tables that were joined each count their runs from 1; a long one repeats its header. */
static bool begins_again(struct reader *reader, struct run_state *state, uint32_t metric)
{
	const bool below_header = state->table != reader->table;

	state->resumed |= below_header;
	if (!state->resumed || metric != state->first_metric)
		return false;
	if (below_header && state->last_metric != metric)
		return true;
	state->resumed = false;
	warn_of(reader->source, "this label and run are also above the last header, "
	                        "and are taken for one run: number other runs apart");
	return false;
}

static uint32_t find_run(struct reader *reader, uint32_t metric)
{
	char key[MAX_LINE + 2];

	if (!*cell(reader, RUN))
		return add_run(reader->source, cell(reader, LABEL));
	snprintf(key, sizeof key, "%s\t%s", cell(reader, LABEL), cell(reader, RUN));
	const uint32_t number = dictionary_add(&reader->runs, key);
	const bool is_new = number == reader->state_count;

	if (is_new)
		PUSH(reader->states, reader->state_count);
	struct run_state *state = &reader->states[number];

	if (is_new || begins_again(reader, state, metric))
		*state = (struct run_state){add_run(reader->source, cell(reader, LABEL)),
		                            .first_metric = metric};
	state->table = reader->table;
	state->last_metric = metric;
	return state->run;
}

/* The run's number, and a date or host in other columns, tell equal values apart. */
static uint64_t identity_of_row(const struct reader *reader)
{
	uint64_t identity = 1;

	for (size_t i = 0; i < reader->cells.count; i++) {
		const char *text = reader->cells.cell[i];
		bool counts = true;

		for (size_t c = 0; c < COLUMNS; c++)
			counts &= c == RUN || reader->places[c] != i;
		if (counts)
			identity += mix_text(0, text, strlen(text));
	}
	return identity;
}

/* A table has no sections, so its rows are grouped by direction. */
static void describe(struct results *results, struct metric *metric)
{
	const bool control = starts_with(metric->name, "control/");

	if (metric->described || *metric->section)
		return;
	metric->role = control ? ROLE_CONTROL : ROLE_HEADLINE;
	metric->section = results_keep(results, control ? "Controls" : "Results");
	metric->rank = TABLE_RANK + (control ? 3 : (metric->better + 2) % 3);
}

static bool read_row(struct reader *reader)
{
	struct source *source = reader->source;
	const struct unit unit = unit_named(cell(reader, UNIT));
	const char *name = cell(reader, METRIC);
	struct value value = {.number = NAN};
	const size_t better = direction_in(cell(reader, BETTER));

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
	    !declare_metric(source, name, unit.base, (enum better)better, &value.metric))
		return false;
	describe(source->results, &source->results->metrics[value.metric]);
	check_unit(reader, unit);
	reader->rows++;
	value.run = find_run(reader, value.metric);
	if (!source->results->runs[value.run].identity)
		source->results->runs[value.run].identity = identity_of_row(reader);
	value.number = in_base_unit(value.number, unit);
	if (value.number == 0 && may_be_zero(unit.base))
		return add_value(source, value);
	if (value.number > 0) {
		check_scale(reader, value);
		return add_value(source, value);
	}
	results_add_remark(source->results,
	                   (struct remark){REMARK_FAIL, value.run, name,
	                                   "zero or no value in the table"});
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

static bool read_rows(struct reader *reader, const char *end)
{
	struct source *source = reader->source;
	bool apart = false; /* from the rows above, by an empty line */

	find_decimal_mark(reader, end);
	for (source->line++; source->at < end; source->line += reader->cells.lines) {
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

/* Of the rows alone, whatever stands between them. Counts them. */
static uint64_t sum_of_rows(struct reader *reader, const char *end, size_t *rows)
{
	uint64_t sum = 0;

	for (const char *at = reader->source->at; at < end;) {
		const char *line = at;

		if (split_row(&at, reader->separator, &reader->cells)) {
			at = line_after(line);
		} else if (direction_in(cell(reader, BETTER)) < COUNT(better_words)) {
			sum = mix_text(sum, line, (size_t)(at - line));
			++*rows;
		}
	}
	return sum;
}

/* From a header to the next one. */
static bool read_table(struct reader *reader)
{
	struct source *source = reader->source;
	const char *end, *twice;
	const uint32_t known = reader->tables.count;
	size_t lines = 0, rows = 0;

	source->line++;
	reader->table++;
	if (!take_header(reader, &source->at, FEWEST_COLUMNS, &twice))
		return refuse(source, "the table's header is damaged");
	if (reader->table > 1 &&
	    matches_any(reader->cells.cell[0], "*lower*[0-9]* *higher*[0-9]*"))
		return refuse(source, "a header is joined to the end of this row");
	if (!check_header(reader, twice))
		return false;
	source->line += reader->cells.lines - 1;
	for (end = source->at; *end && !is_header(end); end = line_after(end))
		lines++;
	const uint64_t sum = sum_of_rows(reader, end, &rows);

	/* A script may print the header with each row, and one row may well recur. */
	if (dictionary_add(&reader->tables, sum_text(sum).s) == known || rows < 2)
		return read_rows(reader, end);
	warn_of(source, "a copy of a table above; counted once");
	source->line += lines;
	source->at = end;
	return true;
}

bool read_plain_table(struct source *source)
{
	struct reader reader = {.source = source};
	bool good = true;

	while (good && *source->at)
		good = read_table(&reader);
	source->line = reader.prose_line;
	if (good && reader.prose_line)
		warn_of(source, "passed over text that is no row of the table");
	source->line = 0;
	if (good && !reader.rows)
		good = refuse(source, "the table has a header but no rows");
	free(reader.states);
	free(reader.scales);
	dictionary_free(&reader.runs);
	dictionary_free(&reader.tables);
	dictionary_free(&reader.doubtful_units);
	return good;
}
