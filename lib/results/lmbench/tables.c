/* lmbench's summary as posted: tables with a row for each run, amid prose. */
#include <stdlib.h>
#include <string.h>

#include "results/lmbench/lmbench.h"

#define BANNER "L M B E N C H"
#define WRAPPED "a mailer has wrapped or respaced this table of lmbench's"
#define SELECTED_FDS 100

struct row {
	const char *host, *os, *description;
	int figures_from;
};

/* One host under one system. A table that comes again, as after a patch, is its next
 * posting, and so is all below another banner. */
struct system {
	uint32_t banner, earlier_postings, postings, posting;
};

static struct reader {
	struct layout layout; /* it has no columns before the first table */
	struct lmbench_point points[MOST_SPANS];
	const char *kind; /* the same for tables with the same columns */
	const char *version;
	const char *title; /* of the next table, if it is of communication; else "" */
	uint32_t banners, tables;
	bool in_table; /* the last line was a row, or the dashes */
} reader;

static bool is_banner(const char *line)
{
	return starts_with(line + strspn(line, " \t"), BANNER);
}

/* "Host OS" may be prose, but not with dashes a few lines below. */
static bool is_heading(const char *line)
{
	return starts_with(line + strspn(line, " \t"), "Host") &&
	       scan(line, "^[ \t]*Host[ \t]+OS[ \t]([^\n]*\n){1,9}[> \t]*----");
}

bool begins_lmbench_tables(const char *line)
{
	return is_banner(line) || is_heading(line);
}

/* "33.K" is 33000. What stands for a failure reads as 0. */
static bool parse_cell(const char *text, double *number)
{
	char *digits = kept("%s", strcmp(text, "-") ? text : "0");
	const double scale = cut_ending(digits, "K")   ? 1e3
	                     : cut_ending(digits, "M") ? 1e6
	                                               : 1;
	const bool good = parse_lmbench_figure(digits, number);

	*number *= scale;
	return good;
}

/* How many of the words, from the first on, are figures. */
static size_t count_figures(const struct spans *words)
{
	size_t count = 0;

	while (count < words->count && parse_cell(words->at[count].text, &(double){0}))
		count++;
	return count;
}

/* Left is the column before. */
static struct lmbench_point point_under(const char *heading, bool bandwidth,
                                        struct lmbench_point left)
{
	const struct lmbench_line *line = lmbench_lines;
	char *end;
	const uint64_t number = strtoul(heading, &end, 10);

	if (starts_with(heading, "intgr"))
		heading = kept("integer%s", heading + strlen("intgr"));
	while (line->name && !(line->heading && matches_any(heading, line->heading) &&
	                       !strcmp(line->unit, "MB/sec") == bandwidth))
		line++;
	if (!line->name)
		return (struct lmbench_point){
		    .line = strcmp(heading, "mhz") ? NULL : &lmbench_clock};
	if (line->shape == BY_PROCS) /* "8p/16k" */
		return (struct lmbench_point){
		    line, *end == 'p' ? strtoul(end + 2, NULL, 10) : 0, .along = number};
	/* One size stands above both Create and Delete. */
	if (strstr(heading, "delete"))
		return (struct lmbench_point){left.line == line - 1 ? line : NULL,
		                              .along = left.along};
	return (struct lmbench_point){line, SELECTED_FDS, .along = number * KIB};
}

static void begin_table(void)
{
	const struct layout *layout = &reader.layout;
	const bool remote = strstr(reader.title, "Remote");

	if (!read_layout(&reader.layout))
		refuse(WRAPPED ", and its headings are lost; " SAVE_AS_TEXT);
	reader.kind = remote ? "remote" : "local";
	for (size_t c = layout->first; c < layout->end; c++)
		reader.kind = kept("%s %s", reader.kind, layout->columns.at[c].text);
	for (size_t c = layout->first; c < layout->end; c++) {
		const char *heading = layout->columns.at[c].text;

		reader.points[c] = point_under(
		    heading,
		    strstr(reader.title, "bandwidth") || strstr(reader.kind, "reread"),
		    c > layout->first ? reader.points[c - 1] : (struct lmbench_point){0});
		reader.points[c].peer = remote;
		if (reader.points[c].line || !strcmp(heading, "scalload"))
			continue;
		if (layout->wrapped)
			refuse(WRAPPED ", and its headings are lost; " SAVE_AS_TEXT);
		warn_of("passed over the unknown column \"%s\"", heading);
	}
	reader.tables++;
	reader.title = "";
	reader.in_table = true;
}

/* False unless the line has a host and a system in their columns. */
static bool parse_system(const char *line, struct row *row)
{
	const struct span *columns = reader.layout.columns.at;
	const size_t host_end = (size_t)columns[HOST_COLUMN].end,
	             os_end = (size_t)columns[OS_COLUMN].end;

	if (!reader.tables || strlen(line) < os_end || line[host_end] != ' ' ||
	    !strchr(" ", line[os_end]))
		return false;
	size_t from = strnlen(line, (size_t)columns[reader.layout.first - 1].end);

	from += strcspn(line + from, " ");
	*row = (struct row){trimmed(line, host_end),
	                    trimmed(line + host_end, os_end - host_end),
	                    trimmed(line + os_end, from - os_end), (int)from};
	return *row->host && *row->os && !parse_cell(row->os, &(double){0});
}

/* Words may follow the figures only in a column of guesses. */
static bool has_stray_word(const struct spans *words)
{
	return count_figures(words) < words->count &&
	       reader.layout.end == reader.layout.columns.count;
}

static bool is_off_row(const char *line)
{
	const struct spans words = spans_of(line, 0);

	return count_figures(&words) && !has_stray_word(&words) &&
	       (count_figures(&words) > 1 || !parse_system(line, &(struct row){0}));
}

/* Rows of one host and system are repeated runs, the nth of each table being one run. */
static struct lmbench_run *find_run(const struct row *row)
{
	const char *who = kept("%s\t%s", row->host, row->os);
	struct system *system = recall(sizeof *system, "system %s", who);
	const uint32_t nth = (*tally("rows %u %s", reader.tables, who))++;

	*tally("hosts %s", row->os) += !system->postings;
	if (system->banner != reader.banners)
		system->earlier_postings = system->postings;
	system->banner = reader.banners;
	if (!nth)
		system->posting =
		    system->earlier_postings +
		    ++*tally("tables %u %s %s", reader.banners, reader.kind, who);
	system->postings = (uint32_t)max_u64(system->postings, system->posting);
	struct lmbench_run *run =
	    recall(sizeof *run, "run %u %u %s", system->posting, nth, who);

	if (run->version)
		return run;
	*run = (struct lmbench_run){add_run(NULL), .version = reader.version};
	/* Until all is read, a label begins with the host and a tab. */
	run_at(run->index)->label =
	    intern(system->posting > 1 ? kept("%s (%u)", who, system->posting) : who);
	run_at(run->index)->file = "lmbench";
	set_fact(run->index, "os", row->os);
	set_fact(run->index, "machine", row->description);
	describe_lmbench_run(run, row->host, 0);
	return run;
}

static void read_row(const struct row *row)
{
	struct spans figures = take_spans(row->figures_from, is_off_row);
	size_t places[MOST_SPANS];

	if (has_stray_word(&figures))
		refuse("\"%s\" is not a number",
		       figures.at[count_figures(&figures)].text);
	figures.count = count_figures(&figures);
	figures.unmoved = (size_t)min_u64(figures.unmoved, figures.count);
	if (!place_figures(&reader.layout, &figures, places))
		refuse(WRAPPED ", and this row's figures could belong to other "
		               "columns; " SAVE_AS_TEXT ", or delete the row");
	struct lmbench_run *run = find_run(row);

	for (size_t i = 0; i < figures.count; i++)
		if (!strcmp(reader.layout.columns.at[places[i]].text, "scalload"))
			parse_count(figures.at[i].text, &run->copies);
	for (size_t i = 0; i < figures.count; i++) {
		const struct lmbench_point point = reader.points[places[i]];
		double number;

		parse_cell(figures.at[i].text, &number);
		/* The clock and the smallest context switch stand in several tables. */
		if (point.line &&
		    (number <= 0 || !(*tally("figure %u %s %ju %ju %u", run->index,
		                             point.line->name, (uintmax_t)point.count,
		                             (uintmax_t)point.along, point.peer))++))
			add_lmbench_figure(run, point, number);
	}
	reader.in_table = true;
}

static void read_prose(const char *line)
{
	const struct words version = split_words(capture(line, BANNER "([0-9. ]*)"), " ");

	if (reader.in_table &&
	    scan(line, "(^| )[-0-9.]*[0-9][0-9.KM]* +[-0-9.]*[0-9][0-9.KM]* *$"))
		refuse(WRAPPED ", and this line is no whole row; " SAVE_AS_TEXT);
	reader.in_table &= line[strspn(line, " ")] != 0;
	if (strstr(line, "Communication "))
		reader.title = kept("%s", line);
	if (strstr(line, BANNER)) {
		reader.version = join_words(&version, "");
		reader.banners++;
	}
}

/* Away from a table, only a line with nothing but figures after its system is a row. */
static bool is_row(const char *line, struct row *row)
{
	if (!parse_system(line, row))
		return false;
	const struct spans words = spans_of(line, row->figures_from);

	return reader.in_table ? count_figures(&words) || !words.count
	                       : count_figures(&words) && !has_stray_word(&words);
}

/* The system is the label. A host is named only where nothing else tells rows apart. */
static void finish_label(struct run *run)
{
	char *label = kept("%s", run->label), *tab = strchr(label, '\t');

	*tab = ' ';
	run->label = intern(*tally("hosts %s", run_env(run, "os")) > 1 ? label : tab + 1);
}

void read_lmbench_tables(void)
{
	const size_t values = source.results->value_count;
	struct row row;

	reader = (struct reader){.version = "", .title = ""};
	while (*source.at) {
		if (is_banner(source.at) && skip_copy(is_banner))
			continue;
		if (is_heading(source.at))
			begin_table();
		else if (is_row(table_line(source.at), &row))
			read_row(&row);
		else
			read_prose(take_line());
	}
	for (uint32_t i = source.origin.first_run; i < source.results->run_count; i++)
		finish_label(run_at(i));
	source.line = 0;
	if (reader.tables && source.results->value_count == values)
		refuse("lmbench's summary holds no table with a usable figure");
}
