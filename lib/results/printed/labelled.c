/* Rows that show a label, as in a summary. Their heading helps to tell their name. */
#include <string.h>

#include "results/printed/printed.h"

bool take_heading(char *line)
{
	enum better better = strcmp(line, "Controls") ? BETTER_NONE : BETTER_LOWER;

	if (!cut_direction(line, &better) && section_rank(line) == UNKNOWN_RANK &&
	    strcmp(line, "Results") != 0)
		return false;
	/* In a comparison, a direction alone goes on with the section. */
	printed.heading = *line ? line : printed.heading;
	printed.better = better;
	printed.owner.name = NULL;
	if (printed.across)
		printed.columns = printed.count == 1;
	printed.across = NULL;
	return true;
}

/* With several configurations, each has a grid of its own: "TITLE, in NAME". */
bool take_grid_heads(const char *line)
{
	uint32_t config = printed.count == 1 ? 0 : NOT_FOUND;

	if (!printed.heading || !scan(line, "^( +[a-z][a-z][^ =/]*=[^ ]*){1,8}$"))
		return false;
	for (char *in = printed.heading;
	     config == NOT_FOUND && (in = strstr(in + 1, ", in "));)
		if ((config = config_named(in + strlen(", in "))) != NOT_FOUND)
			*in = 0;
	if (config == NOT_FOUND)
		return false;
	printed.across = words_of(line);
	for (printed.columns = 0; *printed.across[printed.columns];)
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

void add_further_figures(const char **words)
{
	const struct metric *owner = &printed.owner;

	for (struct row row = {.rest = words}; owner->name && **row.rest;) {
		if (!parse_beside(row.rest, &row) || strpbrk(row.label, "~/"))
			refuse(WRAPPED);
		const struct stat_label *stat =
		    find_stat(row.label, unit_named(row.unit).base);
		const char *label =
		    kept("%s: %s", owner->label, *row.label ? row.label : row.unit);

		row.figures->whole_span |= printed.whole_span;
		if (stat)
			add_figure(
			    (struct metric){kept("%s/stat=%s", owner->name, stat->stat),
			                    row.unit, owner->section, label, "",
			                    .better = stat->better, .role = ROLE_BESIDE},
			    *row.figures, *printed.configs);
		else
			warn_of("unknown row, left out: %s: %s", printed.heading, label);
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
	const char *across = printed.across ? printed.across[column] : "";
	char **grid = strchr(row->label, '=') && !strpbrk(row->label, " /")
	                  ? scan(printed.heading, "^(" SCALING_SECTION "|[^:]*):?(.*)")
	                  : NULL;
	char *label = grid ? grid[2] : row->label;
	struct metric metric = {.unit = row->unit,
	                        .section = grid ? grid[1] : printed.heading,
	                        .label = label,
	                        .title = label,
	                        .axes = "",
	                        .better = row->better};

	cut_ending(label, kept(", in %s", unit_named(row->unit).base));
	metric.name = find_name(
	    (struct labelled){metric.section, label, {grid ? row->label : "", across}},
	    &metric, run_env(run_at(printed.first_run + config), "cpus"));
	if (grid) {
		metric.label = metric.name;
		metric.axes = kept("%s%s%s", up_to(across, "="), *across ? "," : "",
		                   up_to(row->label, "="));
	}
	printed.owner = metric;
	printed.whole_span = row->figures[column].whole_span;
	if (!metric.name) {
		warn_of("unknown row, left out: %s: %s%s%s", printed.heading, row->label,
		        *across ? ": " : "", across);
		return;
	}
	metric.role = grid || strstr(metric.name, "/stat=") ? ROLE_DETAIL : ROLE_HEADLINE;
	add_figure(metric, row->figures[column], config);
}

void add_labelled_row(const struct row *row)
{
	if (!printed.heading)
		refuse("the heading above this row is cut, wrapped or reflowed");
	for (size_t i = 0; i < printed.columns; i++) {
		if (!row->figures[i].value.printed)
			continue;
		add_cell(row, i);
		if (!printed.owner.name)
			return;
	}
	add_further_figures(row->rest);
}
