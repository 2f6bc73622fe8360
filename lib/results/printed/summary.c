/*
 * Our summaries, and the comparisons of release 0.1. Below the title and the header,
 * headings are at the margin, rows are indented, and what is indented further goes on
 * with the line above.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "results/printed/header.h"
#include "results/printed/label_names.h"
#include "results/printed/row.h"

enum { HANGING = 4, FIGURES_ALONE = 6 };

struct reader {
	struct source *source;
	struct printed_header header;
	const char *title;
	char heading[LONGEST_TEXT]; /* less its direction; "" above the first */
	enum better better;
	size_t columns;
	uint32_t configs[MOST_COLUMNS];         /* of each column */
	struct short_text across[MOST_COLUMNS]; /* a grid's "KEY=VALUE" of each, or "" */
	uint32_t owner;                         /* the last row's metric, or NOT_FOUND */
	bool whole_span;         /* its mark, which speaks for its further figures */
	bool in_table;           /* the line above was a heading or a row */
	bool has_new_row;        /* one that the file has not quoted before */
	struct number_map taken; /* a headline comes again in its grid */
};

static bool refuse_wrapped(struct reader *reader)
{
	return refuse(reader->source,
	              "a mailer has wrapped or reflowed this table: save the "
	              "original message as plain text, or ask for the results file");
}

/* A grid's heading is "SECTION: TITLE". Returns the title. */
static char *cut_section(char *heading)
{
	char *colon = strstr(heading + (starts_with(heading, SCALING_SECTION)
	                                    ? strlen(SCALING_SECTION)
	                                    : 0),
	                     ": ");

	if (!colon)
		return heading + strlen(heading);
	*colon = 0;
	return colon + 2;
}

static bool take_heading(struct reader *reader, char *line)
{
	enum better better = strcmp(line, "Controls") ? BETTER_NONE : BETTER_LOWER;

	if (!cut_direction(line, &better) && section_rank(line) == UNKNOWN_RANK &&
	    strcmp(line, "Results") != 0)
		return false;
	/* In a comparison, a direction alone goes on with the section. */
	if (*line)
		snprintf(reader->heading, sizeof reader->heading, "%s", line);
	reader->better = better;
	reader->owner = NOT_FOUND;
	if (*reader->across->s) {
		memset(reader->across, 0, sizeof reader->across);
		reader->columns = reader->header.count == 1;
		*reader->configs = 0;
	}
	return true;
}

/* How many configurations, from this one on, the whole text names or numbers; or 0. */
static uint32_t count_named(const struct reader *reader, const char *text, uint32_t first)
{
	uint32_t i = first;

	for (; *(text += strspn(text, " ")); i++) {
		char number[16] = "";

		if (i == reader->header.count || i - first == MOST_COLUMNS)
			return 0;
		append(number, sizeof number, "[%u]", i + 1);
		const char *name =
		    starts_with(text, number)
		        ? number
		        : reader->source->results->runs[reader->header.first_run + i]
		              .label;

		if (!starts_with(text, name) || !strchr(" ", text[strlen(name)]))
			return 0;
		text += strlen(name);
	}
	return i - first;
}

/* The line above the columns names configurations, or a grid's keys. With several
 * configurations, each has a grid of its own: "TITLE, in NAME". */
static bool take_column_heads(struct reader *reader, const char *line,
                              const struct line_words *words)
{
	const uint32_t count = reader->header.count;
	uint32_t config = count == 1 ? 0 : NOT_FOUND;

	for (uint32_t first = 0; count > 1 && first < count; first++)
		if (count_named(reader, line, first)) {
			reader->columns = count_named(reader, line, first);
			memset(reader->across, 0, sizeof reader->across);
			for (uint32_t i = 0; i < reader->columns; i++)
				reader->configs[i] = first + i;
			return true;
		}
	for (size_t i = 0; i < words->count; i++)
		if (i == MOST_COLUMNS || !matches_any(words->at[i], "[a-z][a-z]*=*"))
			return false;
	for (char *in = reader->heading;
	     config == NOT_FOUND && (in = strstr(in + 1, ", in "));)
		for (uint32_t i = 0; i < count && config == NOT_FOUND; i++)
			if (count_named(reader, in + strlen(", in "), i) == 1) {
				config = i;
				*in = 0;
			}
	for (size_t i = 0; config != NOT_FOUND && i < words->count; i++) {
		reader->columns = words->count;
		reader->configs[i] = config;
		snprintf(reader->across[i].s, sizeof reader->across[i].s, "%s",
		         words->at[i]);
	}
	return config != NOT_FOUND;
}

/* The metric's unit is the printed one. */
static bool add_printed(struct reader *reader, struct metric metric, struct figure figure,
                        uint32_t config)
{
	struct results *results = reader->source->results;
	const struct printed_header *header = &reader->header;

	metric.rank = section_rank(metric.section);
	describe_metric(results, metric);
	if ((*map_at(&reader->taken, "%u %s", config, metric.name))++)
		return true;
	/* Each of several comparisons shows their common base. */
	if (header->comparison &&
	    (*map_at(reader->source->seen, "%p %s %g %s",
	             (const void *)results->runs[header->first_run + config].label,
	             metric.name, figure.value.number, metric.unit))++)
		return true;
	return add_printed_figure(reader->source, header, &metric, figure, config);
}

static bool add_besides(struct reader *reader, const struct line_words *words,
                        size_t start)
{
	if (reader->owner == NOT_FOUND)
		return true;
	const struct metric owner = reader->source->results->metrics[reader->owner];
	struct printed_row row = {.end = start};

	while (row.end < words->count) {
		char name[2 * MAX_NAME] = "", label[2 * LONGEST_TEXT] = "";

		if (!parse_beside(words, row.end, &row) || strpbrk(row.label, "~/"))
			return refuse_wrapped(reader);
		const struct stat_label *stat =
		    find_stat(row.label, unit_named(row.unit).base);

		append(label, sizeof label, "%s: %s", owner.label,
		       *row.label ? row.label : row.unit);
		if (!stat) {
			warn_of(reader->source, "unknown row, left out: %s: %s",
			        reader->heading, label);
			continue;
		}
		append(name, sizeof name, "%s/stat=%s", owner.name, stat->stat);
		row.figures->whole_span |= reader->whole_span;
		if (!add_printed(reader,
		                 (struct metric){name, row.unit, owner.section, label, "",
		                                 .better = stat->better,
		                                 .role = ROLE_BESIDE},
		                 *row.figures, *reader->configs))
			return false;
	}
	return true;
}

/* From "LABEL", "LABEL: STAT" or a name. The first summaries left out a scaling row's
 * copies. */
static bool find_name(struct labelled cell, const char *cpus, struct metric *metric,
                      char name[MAX_NAME + 1])
{
	const char *colon = strstr(cell.label, ": ");
	const struct stat_label *stat =
	    colon ? find_stat(colon + 2, unit_named(metric->unit).base) : NULL;
	char label[LONGEST_TEXT] = "";

	*name = 0;
	if (!*cell.axes[0] && !strchr(cell.label, ' ') &&
	    (strchr(cell.label, '/') || !strcmp(cell.section, "Results")))
		return append(name, MAX_NAME + 1, "%s", cell.label);
	append(label, sizeof label, "%.*s",
	       stat ? (int)(colon - cell.label) : LONGEST_TEXT, cell.label);
	if (!strcmp(cell.section, SCALING_SECTION) && !*cell.axes[0] &&
	    !strstr(label, " copies") && !strstr(label, " 1 copy"))
		append(label, sizeof label, "%s, %s copies",
		       strcmp(label, "pipe") ? "" : ", same CPU", cpus ? cpus : "?");
	cell.label = label;
	if (stat && metric->better != BETTER_NONE)
		metric->better = stat->better;
	return name_of_label(&cell, name) &&
	       (!stat || append(name, MAX_NAME + 1, "/stat=%s", stat->stat));
}

static bool add_cell(struct reader *reader, struct printed_row row, size_t column)
{
	const uint32_t config = reader->configs[column];
	const char *across = reader->across[column].s;
	const bool in_grid = strchr(row.label, '=') && !strpbrk(row.label, " /");
	char section[LONGEST_TEXT], name[MAX_NAME + 1], axes[80] = "", in_unit[80] = "";
	struct metric metric = {name, row.unit,
	                        memcpy(section, reader->heading, sizeof section),
	                        .axes = axes, .better = reader->better};

	reader->owner = NOT_FOUND;
	cut_direction(row.label, &metric.better);
	char *label = in_grid ? cut_section(section) : row.label;

	append(in_unit, sizeof in_unit, ", in %s", unit_named(row.unit).base);
	cut_ending(label, in_unit);
	if (!find_name(
	        (struct labelled){section, label, {in_grid ? row.label : "", across}},
	        run_env(&reader->source->results->runs[reader->header.first_run + config],
	                "cpus"),
	        &metric, name)) {
		warn_of(reader->source, "unknown row, left out: %s: %s%s%s",
		        reader->heading, row.label, *across ? ": " : "", across);
		return true;
	}
	if (in_grid)
		append(axes, sizeof axes, "%.*s%s%.*s", (int)strcspn(across, "="), across,
		       *across ? "," : "", (int)strcspn(row.label, "="), row.label);
	metric.label = in_grid ? name : label;
	metric.title = label;
	metric.role = in_grid || strstr(name, "/stat=") ? ROLE_DETAIL : ROLE_HEADLINE;
	reader->owner = results_add_metric(reader->source->results, name);
	reader->whole_span = row.figures[column].whole_span;
	return add_printed(reader, metric, row.figures[column], config);
}

static bool parse_row(const struct reader *reader, const char *line,
                      struct line_words *words, struct printed_row *row)
{
	split_line(words, line);
	return reader->header.comparison
	           ? parse_comparison_row(words, reader->header.paired, row)
	           : parse_summary_row(words, reader->columns, row);
}

/* Takes a line, and what hangs below it unless it is a whole row or a reply. */
static void take_whole_line(struct reader *reader, char text[LONGEST_TEXT])
{
	struct source *source = reader->source;
	char line[MAX_LINE + 1];
	struct line_words words;
	struct printed_row row;

	take_line(source, line);
	const size_t indent = strspn(line, " ");
	const bool reply =
	    !indent && reader->in_table && section_rank(line) == UNKNOWN_RANK;

	snprintf(text, LONGEST_TEXT, "%.*s", *trim(line) ? LONGEST_TEXT - 1 : 0, line);
	while (*text && !reply && !parse_row(reader, text, &words, &row)) {
		const size_t more = strspn(source->at, " ");
		const bool is_label = indent && indent < HANGING;

		/* A label's figures are wherever its columns are. */
		if (is_label ? more <= indent : more < HANGING || more >= FIGURES_ALONE)
			return;
		take_line(source, line);
		append(text, LONGEST_TEXT, " %s", trim(line));
	}
}

static bool add_row(struct reader *reader, const char *line,
                    const struct line_words *words, const struct printed_row *row)
{
	if (*line != ' ' || !*reader->heading)
		return refuse(reader->source,
		              "the heading above this row is cut, wrapped or reflowed");
	reader->has_new_row |=
	    !(*map_at(reader->source->seen, "%p %jx", (const void *)reader->title,
	              (uintmax_t)mix_text(0, line, strlen(line))))++;
	for (size_t i = 0; i < reader->columns; i++) {
		if (row->figures[i].value.printed && !add_cell(reader, *row, i))
			return false;
		if (row->figures[i].value.printed && reader->owner == NOT_FOUND)
			break;
	}
	return add_besides(reader, words, row->end);
}

static bool read_line(struct reader *reader, char *line)
{
	const bool below_row = reader->in_table && *line,
	           summary = !reader->header.comparison;
	const size_t indent = strspn(line, " ");
	struct line_words words;
	struct printed_row row;

	reader->in_table = true;
	if (!strcmp(line, BONNIE_TITLE))
		return refuse(
		    reader->source,
		    "a summary with --bonnie has no spreads: give the plain summary");
	if (parse_row(reader, line, &words, &row) && (summary || indent < HANGING))
		return add_row(reader, line, &words, &row);
	if (*line && (indent ? summary && take_column_heads(reader, line, &words)
	                     : take_heading(reader, line)))
		return true;
	if (indent >= FIGURES_ALONE && reader->header.count == 1 &&
	    parse_beside(&words, 0, &row) &&
	    (below_row || find_stat(row.label, unit_named(row.unit).base)))
		return add_besides(reader, &words, 0);
	/* A comparison has remarks below its rows. Anything else there is a reply, or the
	 * row's end. */
	reader->in_table = below_row && indent >= HANGING && *reader->heading;
	if (*line && !*reader->heading)
		read_header_line(reader->source, &reader->header, line);
	else if ((below_row &&
	          (indent ? indent < HANGING : can_end_row(words.at[words.count - 1]))) ||
	         (indent && summary && strstr(line, " +/-")))
		return refuse_wrapped(reader);
	return true;
}

bool read_summary(struct source *source)
{
	struct results *results = source->results;
	const struct results before = *results;
	struct reader reader = {source, .configs = {0, 1}, .owner = NOT_FOUND};
	char line[LONGEST_TEXT];
	bool good = true;

	if (strstr(source->at, "* the best"))
		return refuse(source, "a summary with --best holds ratios, not figures: "
		                      "give the plain summary");
	take_whole_line(&reader, line);
	reader.title = results_keep(results, line);
	if (!read_title(source, &reader.header, line))
		return refuse_wrapped(&reader);
	reader.columns = reader.header.comparison ? 2 : reader.header.count == 1;
	while (good && *source->at &&
	       !starts_with(source->at + strspn(source->at, " "), "Key: ")) {
		take_whole_line(&reader, line);
		good = read_line(&reader, line);
	}
	map_free(&reader.taken);
	if (good && reader.has_new_row && reader.header.named < reader.header.count)
		return refuse(
		    source,
		    "the lines that name the table's configurations are cut or wrapped");
	if (!good || (reader.has_new_row && results->value_count > before.value_count))
		return good;
	/* A reply quotes what it answers, which is no second run. */
	while (results->run_count > before.run_count)
		free(results->runs[--results->run_count].env);
	results->value_count = before.value_count;
	results->calm_count = before.calm_count;
	results->remark_count = before.remark_count;
	return true;
}
