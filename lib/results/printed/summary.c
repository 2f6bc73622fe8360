/*
 * Our summaries, and the comparisons of release 0.1, whose rows have labels. Headings are
 * at the margin, rows are indented, and what is indented further goes on with the line
 * above.
 */
#include <stdlib.h>
#include <string.h>

#include "results/printed/label_names.h"
#include "results/printed/printed.h"

#define WRAPPED "a mailer has wrapped or reflowed this table: " SAVE_AS_TEXT

enum { FIGURES_ALONE = 6 }; /* the indent of further figures on a line of their own */

static struct reader {
	const char *title;
	char *heading; /* less its direction; NULL above the first */
	enum better better;
	const char *const *across; /* in a grid, each column's "KEY=VALUE"; else NULL */
	struct metric owner; /* of the last row; without a name if that is unknown */
	bool whole_span;     /* its mark, which speaks for its further figures */
	bool in_table;       /* the line above was a heading or a row */
	bool has_new_row;    /* one that the file has not quoted before */
} reader;

bool begins_summary(const char *line)
{
	return starts_with(line, "osgauge") &&
	       scan(joined_at(line), TITLE "([0-9]+ configurations|.*, [0-9]+ +runs?)");
}

static void read_title(const char *line)
{
	char **title = scan(line, TITLE "(([0-9]{1,3}) configurations|.*)"),
	     **sides = scan(line, TITLE
	                    "(.*) against (.*), [0-9]+ +runs?( each| against [^,]*)(,?)");

	if (!title)
		refuse(WRAPPED);
	begin_printed(sides ? OLD_COMPARISON : SUMMARY,
	              sides       ? 2
	              : *title[3] ? (uint32_t)strtoul(title[3], NULL, 10)
	                          : 1);
	for (uint32_t i = 0; i < printed.count; i++)
		set_fact(printed.first_run + i, "version", title[1]);
	if (!sides) {
		read_header_line(title[2]);
		return;
	}
	printed.paired = *sides[5]; /* ", in pairs" */
	name_next_run(sides[3]);
	name_next_run(sides[2]);
}

static bool take_heading(char *line)
{
	enum better better = strcmp(line, "Controls") ? BETTER_NONE : BETTER_LOWER;

	if (!cut_direction(line, &better) && section_rank(line) == UNKNOWN_RANK &&
	    strcmp(line, "Results") != 0)
		return false;
	/* In a comparison, a direction alone goes on with the section. */
	reader.heading = *line ? line : reader.heading;
	reader.better = better;
	reader.owner.name = NULL;
	if (reader.across)
		printed.columns = printed.count == 1;
	reader.across = NULL;
	return true;
}

/* With several configurations, each has a grid of its own: "TITLE, in NAME". */
static bool take_grid_heads(const char *line)
{
	uint32_t config = printed.count == 1 ? 0 : NOT_FOUND;

	if (!reader.heading || !scan(line, "^( +[a-z][a-z][^ =]*=[^ ]*){1,8}$"))
		return false;
	for (char *in = reader.heading;
	     config == NOT_FOUND && (in = strstr(in + 1, ", in "));)
		if ((config = config_named(in + strlen(", in "))) != NOT_FOUND)
			*in = 0;
	if (config == NOT_FOUND)
		return false;
	reader.across = words_of(line);
	for (printed.columns = 0; *reader.across[printed.columns];)
		printed.configs[printed.columns++] = config;
	return true;
}

static void add_figure(struct metric metric, struct figure figure, uint32_t config)
{
	metric.rank = section_rank(metric.section);
	describe_metric(metric);
	/* A headline comes again in its grid. */
	if (!(*tally("%u %s", config, metric.name))++)
		add_printed_figure(&metric, figure, config);
}

static void add_besides(const char *const *words)
{
	const struct metric *owner = &reader.owner;

	for (struct row row = {.rest = words}; owner->name && **row.rest;) {
		if (!parse_beside(row.rest, &row) || strpbrk(row.label, "~/"))
			refuse(WRAPPED);
		const struct stat_label *stat =
		    find_stat(row.label, unit_named(row.unit).base);
		const char *label =
		    kept("%s: %s", owner->label, *row.label ? row.label : row.unit);

		row.figures->whole_span |= reader.whole_span;
		if (stat)
			add_figure(
			    (struct metric){kept("%s/stat=%s", owner->name, stat->stat),
			                    row.unit, owner->section, label, "",
			                    .better = stat->better, .role = ROLE_BESIDE},
			    *row.figures, *printed.configs);
		else
			warn_of("unknown row, left out: %s: %s", reader.heading, label);
	}
}

/* From "LABEL", "LABEL: STAT" or a name. */
static const char *find_name(struct labelled cell, struct metric *metric,
                             const char *cpus)
{
	const char *colon = strstr(cell.label, ": ");
	const struct stat_label *stat =
	    colon ? find_stat(colon + 2, unit_named(metric->unit).base) : NULL;

	if (!*cell.axes[0] && !strchr(cell.label, ' ') &&
	    (strchr(cell.label, '/') || !strcmp(cell.section, "Results")))
		return cell.label;
	if (stat)
		cell.label = trimmed(cell.label, (size_t)(colon - cell.label));
	if (stat && metric->better != BETTER_NONE)
		metric->better = stat->better;
	/* The first summaries left out a scaling row's copies. */
	if (!strcmp(cell.section, SCALING_SECTION) && !*cell.axes[0] &&
	    !scan(cell.label, " copies| 1 copy"))
		cell.label = kept("%s%s, %s copies", cell.label,
		                  strcmp(cell.label, "pipe") ? "" : ", same CPU",
		                  cpus ? cpus : "?");
	const char *name = name_of_label(cell);

	return name && stat ? kept("%s/stat=%s", name, stat->stat) : name;
}

/* A grid's heading is "SECTION: TITLE", and its rows are labelled "KEY=VALUE". */
static void add_cell(const struct row *row, size_t column)
{
	const uint32_t config = printed.configs[column];
	const char *across = reader.across ? reader.across[column] : "";
	char **grid = strchr(row->label, '=') && !strpbrk(row->label, " /")
	                  ? scan(reader.heading, "^(" SCALING_SECTION "|[^:]*):?(.*)")
	                  : NULL;
	char *label = grid ? grid[2] : row->label;
	struct metric metric = {.unit = row->unit,
	                        .section = grid ? grid[1] : reader.heading,
	                        .label = label,
	                        .title = label,
	                        .axes = "",
	                        .better =
	                            row->has_direction ? row->better : reader.better};

	cut_ending(label, kept(", in %s", unit_named(row->unit).base));
	metric.name = find_name(
	    (struct labelled){metric.section, label, {grid ? row->label : "", across}},
	    &metric, run_env(run_at(printed.first_run + config), "cpus"));
	if (grid) {
		metric.label = metric.name;
		metric.axes = kept("%s%s%s", up_to(across, "="), *across ? "," : "",
		                   up_to(row->label, "="));
	}
	reader.owner = metric;
	reader.whole_span = row->figures[column].whole_span;
	if (!metric.name) {
		warn_of("unknown row, left out: %s: %s%s%s", reader.heading, row->label,
		        *across ? ": " : "", across);
		return;
	}
	metric.role = grid || strstr(metric.name, "/stat=") ? ROLE_DETAIL : ROLE_HEADLINE;
	add_figure(metric, row->figures[column], config);
}

static void add_row(const char *line, const struct row *row)
{
	if (*line != ' ' || !reader.heading)
		refuse("the heading above this row is cut, wrapped or reflowed");
	reader.has_new_row |= !is_repeat("%s %jx", reader.title,
	                                 (uintmax_t)mix_text(0, line, strlen(line)));
	for (size_t i = 0; i < printed.columns; i++) {
		if (!row->figures[i].value.printed)
			continue;
		add_cell(row, i);
		if (!reader.owner.name)
			return;
	}
	add_besides(row->rest);
}

/* Takes a line, and what hangs below it unless it is a whole row or a reply. */
static char *take_whole_line(void)
{
	char *text = kept("%.*s", LONGEST_TEXT, take_line());
	const size_t indent = strspn(text, " ");
	const bool reply =
	    !indent && reader.in_table && section_rank(text) == UNKNOWN_RANK;

	text[*trim(text) ? strlen(text) : 0] = 0;
	while (*text && !reply && strlen(text) < LONGEST_TEXT &&
	       !parse_row(text, &(struct row){0})) {
		const size_t more = strspn(source.at, " ");

		/* A label's figures are wherever its columns are. */
		if (indent && indent < HANGING ? more <= indent
		                               : more < HANGING || more >= FIGURES_ALONE)
			break;
		text = kept("%s %.*s", text, LONGEST_TEXT, trim(take_line()));
	}
	return text;
}

/* Whether the line is a row, a heading, the heads of columns, or further figures. */
static bool read_table_line(char *line)
{
	const size_t indent = strspn(line, " ");
	struct row row;

	if (parse_row(line, &row) && (printed.form == SUMMARY || indent < HANGING)) {
		add_row(line, &row);
	} else if (!indent || printed.form != SUMMARY) {
		return !indent && take_heading(line);
	} else if (printed.count > 1 && take_column_heads(line)) {
		reader.across = NULL;
	} else if (!take_grid_heads(line)) {
		if (indent < FIGURES_ALONE || printed.count > 1 ||
		    !parse_beside(words_of(line), &row) ||
		    !(reader.in_table || find_stat(row.label, unit_named(row.unit).base)))
			return false;
		add_besides(words_of(line));
	}
	return true;
}

/* A comparison has remarks below its rows. Anything else there is a reply, or a row's
 * end. */
static void read_other_line(const char *line)
{
	const size_t indent = strspn(line, " ");

	if (!strcmp(line, BONNIE_TITLE))
		refuse("a summary with --bonnie has no spreads: give the plain summary");
	if (!reader.heading && (printed.form == SUMMARY || starts_with(line, "Figures ")))
		read_header_line(line);
	if (reader.heading &&
	    ((reader.in_table && (indent ? indent < HANGING : ends_like_row(line))) ||
	     (indent && printed.form == SUMMARY && strstr(line, " +/-"))))
		refuse(WRAPPED);
	reader.in_table &= indent >= HANGING && reader.heading;
}

void read_summary(void)
{
	if (strstr(source.at, "* the best"))
		refuse("a summary with --best holds ratios, not figures: give the plain "
		       "summary");
	reader = (struct reader){.title = take_joined()};
	read_title(reader.title);
	while (*source.at && !starts_with(source.at + strspn(source.at, " "), "Key: ")) {
		char *line = take_whole_line();

		if (!*line)
			reader.in_table = false;
		else if (read_table_line(line))
			reader.in_table = true;
		else
			read_other_line(line);
	}
	if (reader.has_new_row && printed.named < printed.count)
		refuse(
		    "the lines that name the table's configurations are cut or wrapped");
	/* A reply quotes what it answers, which is no second run. */
	for (uint32_t i = 0; i < printed.count; i++)
		run_at(printed.first_run + i)->left_out = !reader.has_new_row;
}
