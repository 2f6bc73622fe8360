/* The classic summary: a row per configuration, in lmbench's four tables. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "report/mail.h"
#include "report/summary/classic_cells.h"
#include "report/summary/parts.h"
#include "report/systems.h"

enum { LEAST_LABEL = 6 };

/* A column has one unit, which suits its smallest figure, or else the best. */
static void add_column(const struct results *results, struct table *table,
                       struct column *column, bool best)
{
	double least = INFINITY;

	for (uint32_t c = 0; c < results->config_count; c++) {
		const struct cell *cell = &column->cells[c];

		if (cell->estimate.kind != NO_VALUE)
			least = fmin(least, cell->estimate.median);
		if (best && is_comparable(results, column, cell))
			best_consider(&column->best, column->usual, cell->estimate);
	}
	column->unit =
	    unit_for(column->usual ? column->usual->unit : "",
	             best_ranks(&column->best) ? column->best.estimate.median : least);
	table_column(table, COLUMN_FIGURE,
	             kept("%s\n%s\n%.8s", column->plan->head[0], column->plan->head[1],
	                  column->unit.name));
	table_column(table, COLUMN_SUFFIX, "");
}

static void add_cell(struct summary *summary, struct table *table,
                     const struct column *column, uint32_t config)
{
	const struct results *results = summary->results;
	const struct cell *cell = &column->cells[config];
	const struct best *best =
	    is_comparable(results, column, cell) ? &column->best : &no_best;
	const struct estimate figure =
	    figure_of(summary, column->usual ? cell->source.metric : NOT_FOUND, config);

	table_cell(table, "%s", figure_text(&figure, best, column->unit).s);
	table_cell(table, "%s%s", marks_text(summary, &figure, best).s,
	           is_substitute(results, column, cell) ? "^" : "");
}

/*
 * What a column's head leaves unsaid: the name from its first key on, such as
 * "size=4m/cpus=same", or all of it if the method is lmbench's and not ours.
 */
static const char *source_of(const struct metric *metric)
{
	if (metric && is_lmbenchs(metric))
		return metric->name;
	const char *at = metric ? strchr(metric->name, '=') : NULL;

	while (at && at > metric->name && at[-1] != '/')
		at--;
	return at ? at : "";
}

static void print_sources(const struct summary *summary, const struct column *columns,
                          size_t count)
{
	const struct results *results = summary->results;
	char names[200] = "", unfit[200] = "";
	bool may_be_cached = false;

	for (size_t i = 0; i < count; i++) {
		const char *source = source_of(columns[i].usual);

		append(names, sizeof names, ", %s", columns[i].name);
		if (i + 1 < count && !strcmp(source, source_of(columns[i + 1].usual)))
			continue;
		if (*source)
			mail_line(4, "  %s: %s", names + 2, source);
		*names = 0;
	}
	for (size_t i = 0; i < count; i++) {
		bool gap = false;

		for (uint32_t c = 0; c < results->config_count; c++) {
			const struct cell *cell = &columns[i].cells[c];

			gap |= cell->estimate.kind == NO_VALUE && cell->unfit;
			may_be_cached |=
			    columns[i].plan->label_has &&
			    cell->estimate.kind != NO_VALUE &&
			    is_lmbenchs(&results->metrics[cell->source.metric]);
			if (is_substitute(results, &columns[i], cell))
				mail_line(4, "  ^ %s in %s is %s", columns[i].name,
				          config_head(results, c, summary->numbered),
				          results->metrics[cell->source.metric].name);
		}
		if (gap)
			append(unfit, sizeof unfit, ", %s", columns[i].name);
	}
	if (*unfit)
		mail_line(4, "  %s: sizes that may fit in a cache are left out",
		          unfit + 2);
	if (may_be_cached)
		mail_line(4,
		          "  lmbench records no cache sizes: its buffers may fit in one");
}

static void print_table(struct summary *summary, const struct classic_table *plan,
                        bool best)
{
	const struct results *results = summary->results;
	struct table table = {.title = plan->title, .least_label = LEAST_LABEL};
	struct column columns[CLASSIC_COLUMNS] = {0};
	size_t count = 0;

	for (; count < CLASSIC_COLUMNS && plan->columns[count].head[1]; count++) {
		struct column *column = &columns[count];
		const char *const *head = plan->columns[count].head;

		column->plan = &plan->columns[count];
		column->name = kept("%s%s%s", head[0], *head[0] ? " " : "", head[1]);
		column->cells = allocate(results->config_count, sizeof *column->cells);
		choose_cells(results, column);
		add_column(results, &table, column, best);
	}
	for (uint32_t c = 0; c < results->config_count; c++) {
		table_row(&table, "%s", config_head(results, c, summary->numbered));
		for (size_t i = 0; i < count; i++)
			add_cell(summary, &table, &columns[i], c);
	}
	table_print(&table);
	print_sources(summary, columns, count);
	for (size_t i = 0; i < count; i++)
		free(columns[i].cells);
}

void print_classic(struct summary *summary, bool best)
{
	summary->notations |= SHOWS_NO_SPREADS;
	for (size_t t = 0; t < CLASSIC_TABLES; t++)
		print_table(summary, &classic_tables[t], best);
}
