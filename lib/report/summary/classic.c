/* The classic summary: a row per configuration, in lmbench's four tables. */
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "report/mail.h"
#include "report/summary/classic_columns.h"
#include "report/summary/parts.h"
#include "report/systems.h"

enum { LEAST_LABEL = 6 };

struct candidate {
	uint32_t metric;
	size_t choice;
	uint64_t size;
};

struct cell {
	uint32_t metric;
	struct estimate estimate;
	bool unfit; /* it had a metric that was left out for its label */
};

struct column {
	const struct classic_column *plan;
	const char *name;
	const struct metric *usual; /* what most cells hold; NULL if all are empty */
	struct unit unit;
	struct best best;
	struct cell *cells;
};

static int by_preference(const void *left, const void *right)
{
	const struct candidate *a = left, *b = right;

	if (a->choice != b->choice)
		return a->choice < b->choice ? -1 : 1;
	if (a->size != b->size)
		return a->size > b->size ? -1 : 1;
	return a->metric < b->metric ? -1 : 1;
}

/* Whether the method is lmbench's and not ours. */
static bool is_lmbenchs(const struct metric *metric)
{
	return metric && starts_with(metric->name, "lmbench/");
}

/* A figure of lmbench's first version goes where a later one's would. */
static bool is_choice(const char *pattern, const struct metric *metric)
{
	char first_version[96] = "";

	append(first_version, sizeof first_version, "%s/version=1", pattern);
	return !fnmatch(pattern, metric->name, FNM_PATHNAME) ||
	       !fnmatch(first_version, metric->name, FNM_PATHNAME);
}

static size_t find_candidates(const struct results *results, struct column *column,
                              struct candidate *found)
{
	const struct classic_column *plan = column->plan;
	size_t count = 0;

	for (uint32_t i = 0; i < results->order_count; i++) {
		struct candidate next = {.metric = results->order[i]};
		const struct metric *metric = &results->metrics[next.metric];
		const char *size = strstr(metric->name, "/size=");

		while (next.choice < CLASSIC_CHOICES && plan->choices[next.choice] &&
		       !is_choice(plan->choices[next.choice], metric))
			next.choice++;
		if (next.choice == CLASSIC_CHOICES || !plan->choices[next.choice])
			continue;
		if (size && !parse_size(size + strlen("/size="), 1, &next.size))
			next.size = 0;
		if (!plan->label_has || is_lmbenchs(metric) ||
		    (!metric->label_varies && strstr(metric->label, plan->label_has))) {
			found[count++] = next;
			continue;
		}
		for (uint32_t c = 0; column->cells && c < results->config_count; c++)
			column->cells[c].unfit |=
			    results_series(results, next.metric, c).count > 0;
	}
	qsort(found, count, sizeof *found, by_preference);
	return count;
}

/* The first of the candidates that most configurations have. */
static struct candidate most_shared(const struct results *results,
                                    const struct candidate *candidates, size_t count)
{
	struct candidate usual = *candidates;
	uint32_t most = 0;

	for (size_t i = 0; i < count; i++) {
		uint32_t having = 0;

		for (uint32_t c = 0; c < results->config_count; c++)
			having +=
			    results_series(results, candidates[i].metric, c).count > 0;
		if (having > most) {
			most = having;
			usual = candidates[i];
		}
	}
	return usual;
}

/* Given the plan and a zeroed cell a configuration, sets usual and the estimates. */
static void choose_cells(const struct results *results, struct column *column)
{
	struct candidate *candidates = allocate(results->order_count, sizeof *candidates);
	const size_t count = find_candidates(results, column, candidates);

	if (count) {
		struct candidate usual = most_shared(results, candidates, count);

		/* The size that most of lmbench's files share may fit in a cache. */
		if (column->plan->label_has &&
		    is_lmbenchs(&results->metrics[usual.metric]))
			usual = *candidates;

		column->usual = &results->metrics[usual.metric];
		for (uint32_t c = 0; c < results->config_count; c++) {
			struct cell *cell = &column->cells[c];

			cell->metric = usual.metric;
			for (size_t i = 0;
			     i < count && !results_series(results, cell->metric, c).count;
			     i++)
				if (results->metrics[candidates[i].metric].unit ==
				    column->usual->unit)
					cell->metric = candidates[i].metric;
			cell->estimate =
			    estimate_of(results_series(results, cell->metric, c));
		}
	}
	free(candidates);
}

/* Whether it holds another metric than most of its column. */
static bool is_substitute(const struct results *results, const struct column *column,
                          const struct cell *cell)
{
	return cell->estimate.kind != NO_VALUE &&
	       &results->metrics[cell->metric] != column->usual;
}

/* Only a size that lies beyond each machine's caches stands in on equal terms. */
static bool is_comparable(const struct results *results, const struct column *column,
                          const struct cell *cell)
{
	if (!is_substitute(results, column, cell))
		return cell->estimate.kind != NO_VALUE;
	return column->plan->label_has && !is_lmbenchs(column->usual) &&
	       !is_lmbenchs(&results->metrics[cell->metric]);
}

bool has_classic_metrics(const struct results *results)
{
	struct candidate *found = allocate(results->order_count, sizeof *found);
	bool any = false;

	for (size_t t = 0; t < CLASSIC_TABLES; t++)
		for (size_t i = 0; i < CLASSIC_COLUMNS && !any; i++) {
			struct column column = {.plan = &classic_tables[t].columns[i]};

			any = find_candidates(results, &column, found) > 0;
		}
	free(found);
	return any;
}

/* A column has one unit, which suits its smallest figure, or else the best. */
static void add_column(const struct results *results, struct table *table,
                       struct column *column, bool best)
{
	double least = INFINITY;

	for (uint32_t c = 0; c < results->config_count; c++) {
		const struct cell *cell = &column->cells[c];

		if (cell->estimate.kind != NO_VALUE)
			least = fmin(least, cell->estimate.figure);
		if (best && is_comparable(results, column, cell))
			best_consider(&column->best, column->usual, cell->estimate);
	}
	column->unit =
	    unit_for(column->usual ? column->usual->unit : "",
	             best_ranks(&column->best) ? column->best.estimate.figure : least);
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
	    figure_of(summary, column->usual ? cell->metric : NOT_FOUND, config);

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
	if (is_lmbenchs(metric))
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
			may_be_cached |= columns[i].plan->label_has &&
			                 cell->estimate.kind != NO_VALUE &&
			                 is_lmbenchs(&results->metrics[cell->metric]);
			if (is_substitute(results, &columns[i], cell))
				mail_line(4, "  ^ %s in %s is %s", columns[i].name,
				          config_head(results, c, summary->numbered),
				          results->metrics[cell->metric].name);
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
