/* Bonnie's table: a row for each machine and file size, each rate with its %CPU. */
#include <string.h>

#include "report/mail.h"
#include "report/summary/parts.h"
#include "results/read.h"

static const struct {
	const char *name, *head;
} phases[] = {
    {"putc", "output\nper char\nMB/s"},   {"write", "output\nblock\nMB/s"},
    {"rewrite", "output\nrewrite\nMB/s"}, {"getc", "input\nper char\nMB/s"},
    {"read", "input\nblock\nMB/s"},       {"seek", "random\nseeks\n/s"},
};

static struct estimate look_up(struct summary *summary, uint32_t config, const char *name)
{
	return figure_of(summary, dictionary_find(&summary->results->metric_names, name),
	                 config);
}

/* The size comes with any further keys: "64m/block=1k". */
static void add_row(struct summary *summary, struct table *table, uint32_t config,
                    const char *size)
{
	table_row(table, summary->heads[config]);
	table_cell(table, size);
	for (size_t i = 0; i < COUNT(phases); i++) {
		const char *name = kept("io_phases/%s/size=%s", phases[i].name, size);
		const struct estimate rate = look_up(summary, config, name);
		const struct estimate cpu =
		    look_up(summary, config, kept("%s/stat=cpu", name));

		table_cell(table,
		           kept("%s%1s%4s",
		                rate.kind == NO_VALUE ? "-" : number_text(rate.figure),
		                marks_text(summary, &rate, &no_best),
		                cpu.kind == NO_VALUE ? "-" : kept("%.0f", cpu.figure)));
	}
}

void print_bonnie(struct summary *summary)
{
	const struct results *results = summary->results;
	struct table table = {.title = BONNIE_TITLE};

	table_column(&table, COLUMN_KEY, "size");
	for (size_t i = 0; i < COUNT(phases); i++)
		table_column(&table, COLUMN_FIGURE, kept("%s %%CPU", phases[i].head));
	for (uint32_t config = 0; config < results->config_count; config++) {
		struct words sizes = {0};

		for (uint32_t i = 0; i < results->order_count; i++) {
			const char *name = results->metrics[results->order[i]].name,
			           *key = strstr(name, "/size=");

			if (key && starts_with(name, "io_phases/") &&
			    !strstr(key, "/stat=") &&
			    results_series(results, results->order[i], config).count)
				add_once(&sizes, key + strlen("/size="));
		}
		for (size_t i = 0; i < sizes.count; i++)
			add_row(summary, &table, config, sizes.at[i]);
	}
	if (!table.line_count)
		mail_line(2, "No row is from io_phases, which does Bonnie's job.");
	table_print(&table);
}
