/* lmbench's summary as posted: tables with a row for each run, amid prose. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "results/lmbench/layout.h"
#include "results/lmbench/run.h"

#define WRAPPED "a mailer has wrapped or respaced this table of lmbench's"
#define SELECTED_FDS 100
#define ASK "; " SAVE_AS_TEXT

struct table {
	struct layout layout;
	struct lmbench_point points[TABLE_COLUMNS];
	size_t first, end; /* the columns of figures */
	bool guesses;      /* words may follow them */
	uint32_t number, kind;
};

struct row {
	char host[64], os[64], description[64];
	struct spans figures;
};

struct machine {
	struct lmbench_run run;
	uint32_t posting; /* 1, or more where the same host and system come again */
};

struct reader {
	struct source *source;
	struct table table; /* its number is 0 before the first */
	struct machine *machines;
	size_t machine_count;
	struct dictionary runs, kinds;
	struct number_map tally;
	struct short_text version;
	uint32_t banners;
	bool remote, bandwidth; /* what the title of the next table says */
	bool in_table;          /* the last line was a row, or the dashes */
};

static bool is_banner(const char *line)
{
	return starts_with(line + strspn(line, " \t"), "L M B E N C H");
}

bool begins_lmbench_tables(const char *line)
{
	/* "Host OS" may be prose, but not with dashes a few lines below. */
	for (int i = is_table_heading(line) ? HEADING_LINES : 0; i; i--) {
		line = line_after(line);
		if (starts_with(line + strspn(line, QUOTING), "----"))
			return true;
	}
	return starts_with(line, "L M B E N C H");
}

/* "33.K" is 33000. What stands for a failure reads as 0. */
static bool parse_cell(const char *text, double *number)
{
	const size_t length = strspn(text, "-0123456789.");
	char digits[32];

	*number = 0;
	if (matches_any(text, "- inf nan -nan Inf NaN"))
		return true;
	snprintf(digits, sizeof digits, "%.*s", (int)length, text);
	if (!parse_decimal(digits, number))
		return false;
	*number *= text[length] == 'K' ? 1e3 : text[length] == 'M' ? 1e6 : 1;
	return !text[length] || matches_any(text + length, "K M");
}

/* How many of the words, from the first on, are figures. */
static size_t count_figures(const struct spans *words)
{
	size_t count = 0;
	double number;

	while (count < words->count && parse_cell(words->at[count].text, &number))
		count++;
	return count;
}

/* Left is the column before. The point's line is NULL if the heading is unknown. */
static struct lmbench_point point_under(const char *heading, bool bandwidth,
                                        struct lmbench_point left)
{
	struct lmbench_point point = {.line =
	                                  strcmp(heading, "mhz") ? NULL : &lmbench_clock};
	char spelled[48] = "", *end;
	const uint64_t number = strtoul(heading, &end, 10);
	const bool integer = starts_with(heading, "intgr");

	append(spelled, sizeof spelled, "%s%s", integer ? "integer" : "",
	       heading + (integer ? strlen("intgr") : 0));
	for (const struct lmbench_line *line = lmbench_lines;
	     !point.line && line < lmbench_lines + lmbench_line_count; line++)
		if (line->heading && !strcmp(line->unit, "MB/sec") == bandwidth &&
		    matches_any(spelled, line->heading))
			point.line = line;
	if (!point.line)
		return point;
	if (point.line->shape == BY_PROCS) /* "8p/16k" */
		return (struct lmbench_point){
		    point.line, *end == 'p' ? strtoul(end + 2, NULL, 10) : 0,
		    .along = number};
	/* One size stands above both Create and Delete. */
	if (strstr(heading, "delete"))
		return (struct lmbench_point){
		    left.line == point.line - 1 ? point.line : NULL, .along = left.along};
	return (struct lmbench_point){
	    point.line, .count = SELECTED_FDS,
	    .along = point.line->shape == BY_FILES ? number * KIB : 0};
}

static bool begin_table(struct reader *reader)
{
	struct source *source = reader->source;
	struct table *table = &reader->table;
	const struct spans *columns = &table->layout.columns;
	const size_t line = source->line + 1;
	char kind[TABLE_COLUMNS * 32 + 8] = "";

	*table = (struct table){.number = table->number + 1, .first = OS_COLUMN + 1};
	if (!read_layout(source, &table->layout)) {
		source->line = line;
		return refuse(source, WRAPPED ", and its headings are lost" ASK);
	}
	table->first += !strcmp(columns->at[table->first].text, "description");
	table->guesses = !strcmp(columns->at[columns->count - 1].text, "guesses");
	table->end = columns->count - table->guesses;
	append(kind, sizeof kind, "%d", reader->remote);
	for (size_t c = table->first; c < table->end; c++)
		append(kind, sizeof kind, " %s", columns->at[c].text);
	table->kind = dictionary_add(&reader->kinds, kind);
	for (size_t c = table->first; c < table->end; c++) {
		const char *heading = columns->at[c].text;

		table->points[c] =
		    point_under(heading, reader->bandwidth || strstr(kind, "reread"),
		                table->points[c - 1]);
		table->points[c].peer = reader->remote;
		if (table->points[c].line || !strcmp(heading, "scalload"))
			continue;
		if (table->layout.wrapped)
			return refuse(source, WRAPPED ", and its headings are lost" ASK);
		warn_of(source, "passed over the unknown column \"%s\"", heading);
	}
	reader->remote = reader->bandwidth = false;
	reader->in_table = true;
	return true;
}

static void copy_cell(char cell[64], const char *line, int start, int end)
{
	char part[64];

	snprintf(part, sizeof part, "%.*s", end - start,
	         line + strnlen(line, (size_t)start));
	snprintf(cell, 64, "%s", trim(part));
}

/* False unless the line has a host and a system in their columns. */
static bool split_table_row(const struct table *table, const char *line, struct row *row)
{
	const struct span *columns = table->layout.columns.at;
	const int host_end = columns[HOST_COLUMN].end, os_end = columns[OS_COLUMN].end;
	int from = columns[table->first - 1].end;
	double number;

	if ((int)strlen(line) < os_end || line[host_end] != ' ' ||
	    (line[os_end] && line[os_end] != ' '))
		return false;
	*row = (struct row){0};
	copy_cell(row->host, line, 0, host_end);
	copy_cell(row->os, line, host_end, os_end);
	from = (int)strnlen(line, (size_t)from);
	from += (int)strcspn(line + from, " ");
	copy_cell(row->description, line, os_end, from);
	if (!add_spans(&row->figures, line, from))
		return false;
	row->figures.unmoved = row->figures.count;
	return *row->host && *row->os && !parse_cell(row->os, &number);
}

/* Adds the lines that a mailer wrapped off the row: those that begin with a figure. */
static void rejoin(struct reader *reader, struct spans *figures)
{
	struct source *source = reader->source;

	for (;; source->at = line_after(source->at), source->line++) {
		char line[TABLE_WIDTH + 1];
		struct spans words = {0};
		struct row next;

		copy_table_line(source->at, line);
		add_spans(&words, line, 0);
		const size_t count = count_figures(&words);

		if (!count || (count < words.count && !reader->table.guesses) ||
		    (count < 2 && split_table_row(&reader->table, line, &next)) ||
		    !add_spans(figures, line, 0))
			return;
	}
}

/*
 * Rows of one host and system are repeated runs, the nth of each table being one
 * run. A table that comes again, as after a patch, is another posting.
 */
static struct lmbench_run *find_run(struct reader *reader, const struct row *row)
{
	const struct table *table = &reader->table;
	struct number_map *tally = &reader->tally;
	char who[160] = "", key[224];

	append(who, sizeof who, "%s\t%s", row->host, row->os);
	const uint32_t nth = (*map_at(tally, "rows %u %s", table->number, who))++;
	const uint32_t again =
	    *map_at(tally, "tables %u %u %s", reader->banners, table->kind, who) += !nth;
	uint32_t posting =
	    *map_at(tally, "posting %u %u %s", reader->banners, again, who);

	if (!posting) {
		posting = ++*map_at(tally, "postings %s", who);
		*map_at(tally, "posting %u %u %s", reader->banners, again, who) = posting;
		*map_at(tally, "hosts %s", row->os) += posting == 1;
	}
	snprintf(key, sizeof key, "%u %u %s", posting, nth, who);
	const uint32_t number = dictionary_add(&reader->runs, key);

	if (number == reader->machine_count) {
		struct machine *machine = PUSH(reader->machines, reader->machine_count);
		struct lmbench_header *header = &machine->run.header;

		machine->posting = posting;
		machine->run.source = reader->source;
		machine->run.index =
		    results_add_run(reader->source->results, "lmbench", "lmbench");
		reader->source->results->runs[machine->run.index].label_is_made_up = true;
		header->version = reader->version;
		append(header->host, sizeof header->host, "%s", row->host);
		append(header->os, sizeof header->os, "%s", row->os);
		append(header->machine, sizeof header->machine, "%s", row->description);
	}
	return &reader->machines[number].run;
}

/* The clock and the smallest context switch stand in several tables. */
static bool is_new_figure(struct reader *reader, const struct lmbench_run *run,
                          struct lmbench_point point)
{
	return !(*map_at(&reader->tally, "figure %u %s %ju %ju %u", run->index,
	                 point.line->name, (uintmax_t)point.count, (uintmax_t)point.along,
	                 point.peer))++;
}

static bool add_row(struct reader *reader, const struct row *row)
{
	const struct table *table = &reader->table;
	const struct spans *figures = &row->figures;
	size_t places[TABLE_COLUMNS];

	if (!place_figures(&table->layout, table->first, table->end, figures, places))
		return refuse(reader->source,
		              WRAPPED ", and this row's figures could belong to other "
		                      "columns" ASK ", or delete the row");
	struct lmbench_run *run = find_run(reader, row);

	for (size_t i = 0; i < figures->count; i++)
		if (!strcmp(table->layout.columns.at[places[i]].text, "scalload"))
			parse_count(figures->at[i].text, &run->header.copies);
	for (size_t i = 0; i < figures->count; i++) {
		const struct lmbench_point point = table->points[places[i]];
		double number;

		parse_cell(figures->at[i].text, &number);
		if (point.line && (number <= 0 || is_new_figure(reader, run, point)) &&
		    !lmbench_add_figure(run, point, number))
			return false;
	}
	return true;
}

static void read_prose(struct reader *reader, const char *line)
{
	const char *banner = strstr(line, "L M B E N C H");

	if (banner) {
		reader->banners++;
		reader->version = (struct short_text){""};
		for (; *banner && *banner != 'S'; banner++)
			if (strchr("0123456789.", *banner))
				append(reader->version.s, sizeof reader->version.s, "%c",
				       *banner);
	}
	if (strstr(line, "Communication ")) {
		reader->remote = strstr(line, "Remote") != NULL;
		reader->bandwidth = strstr(line, "bandwidth") != NULL;
	}
}

static bool ends_in_figures(const char *line)
{
	struct spans words = {0};
	double number;

	add_spans(&words, line, 0);
	return words.count > 1 && parse_cell(words.at[words.count - 1].text, &number) &&
	       parse_cell(words.at[words.count - 2].text, &number);
}

static bool read_line(struct reader *reader)
{
	struct source *source = reader->source;
	const bool in_table = reader->in_table;
	char line[TABLE_WIDTH + 1];
	struct row row;

	copy_table_line(source->at, line);
	source->at = line_after(source->at);
	source->line++;
	const bool shaped =
	    reader->table.number && split_table_row(&reader->table, line, &row);
	const size_t count = shaped ? count_figures(&row.figures) : 0;

	if (!shaped || (!count && (row.figures.count || !in_table))) {
		reader->in_table &= line[strspn(line, " ")] != 0;
		read_prose(reader, line);
		if (in_table && ends_in_figures(line))
			return refuse(source,
			              WRAPPED ", and this line is no whole row" ASK);
		return true;
	}
	if (count < row.figures.count && !reader->table.guesses)
		return !in_table || refuse(source, "\"%s\" is not a number",
		                           row.figures.at[count].text);
	reader->in_table = true;
	rejoin(reader, &row.figures);
	row.figures.count = count_figures(&row.figures);
	row.figures.unmoved = (size_t)min_u64(row.figures.unmoved, row.figures.count);
	return add_row(reader, &row);
}

/* The system is the label. A host is named only where nothing else tells rows apart. */
static void label_runs(struct reader *reader)
{
	struct results *results = reader->source->results;

	for (size_t i = 0; i < reader->machine_count; i++) {
		struct machine *machine = &reader->machines[i];
		const struct lmbench_header *header = &machine->run.header;
		char label[224] = "";

		if (*map_at(&reader->tally, "hosts %s", header->os) > 1)
			append(label, sizeof label, "%s ", header->host);
		append(label, sizeof label, "%s", header->os);
		if (machine->posting > 1)
			append(label, sizeof label, " (%u)", machine->posting);
		lmbench_describe_run(&machine->run);
		results->runs[machine->run.index].label = results_keep(results, label);
	}
}

bool read_lmbench_tables(struct source *source)
{
	struct reader reader = {.source = source};
	const size_t values_before = source->results->value_count;
	bool good = true;

	while (good && *source->at)
		good = (is_banner(source->at) && skip_copy(source, is_banner)) ||
		       (is_table_heading(source->at) ? begin_table(&reader)
		                                     : read_line(&reader));
	label_runs(&reader);
	source->line = 0;
	if (good && reader.table.number && source->results->value_count == values_before)
		good = refuse(source,
		              "lmbench's summary holds no table with a usable figure");
	free(reader.machines);
	map_free(&reader.tally);
	dictionary_free(&reader.runs);
	dictionary_free(&reader.kinds);
	return good;
}
