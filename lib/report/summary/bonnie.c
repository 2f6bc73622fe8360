/* Bonnie's table: a row for each machine and file size, each rate with its %CPU. */
#include <string.h>

#include "report/mail.h"
#include "report/summary/parts.h"
#include "report/systems.h"
#include "results/read.h"

#define PREFIX "io_phases/"

static const struct {
	const char *name, *head;
} phases[] = {
    {"putc", "output\nper char\nMB/s"},   {"write", "output\nblock\nMB/s"},
    {"rewrite", "output\nrewrite\nMB/s"}, {"getc", "input\nper char\nMB/s"},
    {"read", "input\nblock\nMB/s"},       {"seek", "random\nseeks\n/s"},
};

/* What follows "size=" in the name of a phase's rate; else NULL. */
static const char *size_in(const struct metric *metric)
{
	const char *key = strstr(metric->name, "/size=");

	return key && starts_with(metric->name, PREFIX) && !strstr(key, "/stat=")
	           ? key + strlen("/size=")
	           : NULL;
}

bool has_bonnie_metrics(const struct results *results)
{
	for (uint32_t i = 0; i < results->order_count; i++)
		if (size_in(&results->metrics[results->order[i]]))
			return true;
	return false;
}

static struct estimate look_up(struct summary *summary, uint32_t config,
                               const char *phase, const char *size, const char *stat)
{
	char name[512] = "";

	append(name, sizeof name, PREFIX "%s/size=%s%s", phase, size, stat);
	return figure_of(summary, dictionary_find(&summary->results->metric_names, name),
	                 config);
}

/* The size comes with any further keys: "64m/block=1k". */
static void add_row(struct summary *summary, struct table *table, uint32_t config,
                    const char *size)
{
	table_row(table, "%s", config_head(summary->results, config, summary->numbered));
	table_cell(table, "%s", size);
	for (size_t i = 0; i < COUNT(phases); i++) {
		const struct estimate rate =
		    look_up(summary, config, phases[i].name, size, "");
		const struct estimate cpu =
		    look_up(summary, config, phases[i].name, size, "/stat=cpu");

		table_cell(table, "%s",
		           rate.kind == NO_VALUE ? "-" : number_text(rate.figure).s);
		table_cell(table, "%1s", marks_text(summary, &rate, &no_best).s);
		if (cpu.kind == NO_VALUE)
			table_cell(table, "%4s", "-");
		else
			table_cell(table, "%4.0f", cpu.figure);
	}
}

void print_bonnie(struct summary *summary)
{
	const struct results *results = summary->results;
	struct table table = {.title = BONNIE_TITLE};

	table_column(&table, COLUMN_KEY, "size");
	for (size_t i = 0; i < COUNT(phases); i++) {
		table_column(&table, COLUMN_FIGURE, phases[i].head);
		table_column(&table, COLUMN_SUFFIX, "");
		table_column(&table, COLUMN_SUFFIX, "%CPU");
	}
	for (uint32_t config = 0; config < results->config_count; config++) {
		struct dictionary sizes = {0};

		for (uint32_t i = 0; i < results->order_count; i++) {
			const char *size = size_in(&results->metrics[results->order[i]]);

			if (size &&
			    results_series(results, results->order[i], config).count)
				dictionary_add(&sizes, size);
		}
		for (uint32_t i = 0; i < sizes.count; i++)
			add_row(summary, &table, config, sizes.words[i]);
		dictionary_free(&sizes);
	}
	summary->notations |= SHOWS_NO_SPREADS;
	table_print(&table);
}
