/* The summary's main table: a row per metric, a column per configuration. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/commands.h"
#include "report/mail.h"
#include "report/summary/parts.h"
#include "report/units.h"

struct short_text column_head(const struct summary *summary, uint32_t config)
{
	struct short_text head;

	if (summary->numbered)
		snprintf(head.s, sizeof head.s, "[%u]", config + 1);
	else
		snprintf(head.s, sizeof head.s, "%s",
		         summary->results->configs[config].name);
	return head;
}

struct table config_table(const struct summary *summary, uint32_t first,
                          struct short_text heads[TABLE_COLUMNS])
{
	const uint32_t count = summary->results->config_count;
	struct table table = {.columns = (size_t)min_u64(count - first, TABLE_COLUMNS)};

	for (uint32_t i = 0; count > 1 && i < table.columns; i++) {
		heads[i] = column_head(summary, first + i);
		table.heads[i] = heads[i].s;
	}
	return table;
}

static bool has_values(const struct results *results, const struct table *table,
                       uint32_t first, uint32_t metric)
{
	for (uint32_t i = 0; i < table->columns; i++)
		if (results_series(results, metric, first + i).count)
			return true;
	return false;
}

void fill_cell(const struct summary *summary, struct row *row, size_t column,
               uint32_t metric, uint32_t config)
{
	row->cells[column] =
	    estimate_of(results_series(summary->results, metric, config));
	if (summary->best)
		row->best[column] = summary->best[metric];
}

struct row *add_metric_row(const struct summary *summary, struct table *table,
                           uint32_t first, uint32_t metric, const char *label)
{
	const struct results *results = summary->results;

	if (!has_values(results, table, first, metric))
		return NULL;
	struct row *row = PUSH(table->rows, table->row_count);

	append(row->label, sizeof row->label, "%s", label);
	row->unit = results->metrics[metric].unit;
	for (uint32_t i = 0; i < table->columns; i++)
		fill_cell(summary, row, i, metric, first + i);
	return row;
}

const char *direction_text(enum better better)
{
	static const char *const texts[] = {"", " (lower is better)",
	                                    " (higher is better)"};

	return texts[better];
}

/* What the figure's label adds to its case's, if that is short; else its stat. */
static const char *stat_name(const struct metric *metric, const char *case_label)
{
	if (starts_with(metric->label, case_label)) {
		const char *rest = metric->label + strlen(case_label);

		rest += strspn(rest, ":, ");
		if (strlen(rest) <= 16 && !strchr(rest, ','))
			return rest;
	}
	return strrchr(metric->name, '/') + strlen("/stat=");
}

static void add_beside(struct summary *summary, struct row *row, uint32_t index)
{
	const struct results *results = summary->results;
	const struct metric *metric = &results->metrics[index];
	const struct estimate estimate = estimate_of(results_series(results, index, 0));
	const struct unit unit = unit_for(metric->unit, estimate.median);
	const bool is_count = !strcmp(unit.name, "count");
	const bool unsteady = estimate.spread > UNSTEADY_SPREAD + 1e-9;
	const double number = estimate.median / unit.size;
	const char *name = stat_name(metric, results->metrics[metric->owner].label);
	struct short_text figure = number_text(number);

	/* Sizes and counts that are exact need no decimals. */
	if ((is_count || !strcmp(unit.base, "bytes")) && number < 1000 &&
	    number == floor(number))
		snprintf(figure.s, sizeof figure.s, "%.0f", number);
	append(row->beside, sizeof row->beside, "%s%s%s%s%s%s%s%s",
	       *row->beside ? "  " : "", name, *name ? " " : "",
	       estimate.marks & MARK_BOUND ? "<" : "", figure.s, is_count ? "" : " ",
	       is_count ? "" : unit.name, unsteady ? " !" : "");
	summary->legend.unsteady |= unsteady;
	summary->legend.marks |= estimate.marks & MARK_BOUND;
}

/* A row that runs against its section's direction says so in the heading, or else itself.
 */
static void note_direction(struct row *heading, const struct metric *lead,
                           struct row *row, const struct metric *metric)
{
	const char *word =
	    metric->better == BETTER_NONE ? "neither" : better_words[metric->better];
	char exception[64] = "";

	if (metric->better == lead->better || metric->role == ROLE_CONTROL)
		return;
	if (metric->unit == lead->unit || lead->better == BETTER_NONE) {
		append(row->label, sizeof row->label, " (%s is better)", word);
		return;
	}
	const char *kind = !strcmp(metric->unit, "ns")     ? "times"
	                   : !strcmp(metric->unit, "MB/s") ? "bandwidths"
	                                                   : metric->unit;

	append(exception, sizeof exception, "; %.20s: %s", kind, word);
	if (!strstr(heading->label, exception)) {
		heading->label[strlen(heading->label) - 1] = 0;
		append(heading->label, sizeof heading->label, "%s)", exception);
	}
}

static bool has_own_row(const struct summary *summary, const struct metric *metric)
{
	return metric->role == ROLE_HEADLINE || (summary->all && !is_in_grid(metric));
}

static void print_block(struct summary *summary, uint32_t first)
{
	const struct results *results = summary->results;
	struct short_text heads[TABLE_COLUMNS];
	struct table table = config_table(summary, first, heads);
	const struct metric *lead = NULL; /* the section's first row */
	uint32_t last = NOT_FOUND;
	size_t heading = 0;

	for (uint32_t i = 0; i < results->order_count; i++) {
		const uint32_t index = results->order[i];
		const struct metric *metric = &results->metrics[index];

		if (!has_own_row(summary, metric)) {
			if (metric->role == ROLE_BESIDE && results->config_count == 1 &&
			    lead && metric->owner == last)
				add_beside(summary, &table.rows[table.row_count - 1],
				           index);
			continue;
		}
		if (!has_values(results, &table, first, index))
			continue;
		if (!lead || lead->rank != metric->rank ||
		    lead->section != metric->section) {
			lead = metric;
			heading = table.row_count;
			struct row *row = PUSH(table.rows, table.row_count);

			append(row->label, sizeof row->label, "%.200s%s", metric->section,
			       metric->role == ROLE_CONTROL
			           ? ""
			           : direction_text(metric->better));
		}
		struct row *row =
		    add_metric_row(summary, &table, first, index, metric->label);

		note_direction(&table.rows[heading], lead, row, metric);
		last = index;
	}
	if (table.row_count)
		putchar('\n');
	table_print(&table, &summary->legend);
}

static bool labels_fit(const struct results *results)
{
	const size_t widest = results->config_count > 2 ? TABLE_HEAD_WIDTH : 14;

	for (uint32_t i = 0; i < results->config_count; i++) {
		const char *name = results->configs[i].name;

		for (size_t at = 0; name[at]; at++)
			if (at == widest || name[at] & 0x80)
				return false;
	}
	return true;
}

/* A run of nothing but details or controls is shown in full. */
static bool has_headlines(const struct results *results)
{
	for (uint32_t i = 0; i < results->order_count; i++)
		if (results->metrics[results->order[i]].role == ROLE_HEADLINE)
			return true;
	return false;
}

static struct best *find_best(const struct results *results)
{
	struct best *best = allocate(results->metric_count, sizeof *best);

	for (uint32_t m = 0; m < results->metric_count; m++)
		for (uint32_t c = 0; c < results->config_count; c++)
			best_consider(&best[m], &results->metrics[m],
			              estimate_of(results_series(results, m, c)));
	return best;
}

void print_summary(const struct results *results, struct summary_style style)
{
	const bool classic = style.classic && has_classic_metrics(results);
	struct summary summary = {
	    .results = results,
	    .all = style.all || (!classic && !has_headlines(results)),
	    .best = style.best ? find_best(results) : NULL,
	    .numbered = results->config_count > 1 && !labels_fit(results)};

	print_header(&summary);
	if (classic) {
		summary.in_classic =
		    allocate(results->metric_count, sizeof *summary.in_classic);
		print_classic(&summary);
	} else {
		if (style.classic)
			puts("No metric belongs in the classic tables; this is the plain "
			     "summary.");
		for (uint32_t first = 0; first < results->config_count;
		     first += TABLE_COLUMNS)
			print_block(&summary, first);
	}
	if (summary.all)
		print_grids(&summary);
	putchar('\n');
	if (!results->value_count)
		puts("Nothing was measured.");
	print_remarks(&summary);
	legend_print(&summary.legend);
	free(summary.best);
	free(summary.in_classic);
}
