/* The table of configurations side by side, and a metric's row in it. */
#include "report/summary/parts.h"
#include "report/systems.h"

static uint32_t end_of_block(const struct summary *summary, uint32_t first)
{
	return (uint32_t)min_u64(summary->results->config_count, first + SUMMARY_COLUMNS);
}

struct table config_table(const struct summary *summary, uint32_t first)
{
	const struct results *results = summary->results;
	struct table table = {0};

	for (uint32_t c = first; c < end_of_block(summary, first); c++)
		add_figure_column(&table, results->config_count > 1
		                              ? config_head(results, c, summary->numbered)
		                              : "");
	return table;
}

void add_metric_row(struct summary *summary, struct table *table, uint32_t first,
                    uint32_t metric, const char *label)
{
	struct place places[SUMMARY_COLUMNS];
	size_t count = 0;

	for (uint32_t c = first; c < end_of_block(summary, first); c++)
		places[count++] = (struct place){metric, c};
	if (add_figures(summary, table, label, places, count))
		add_besides(summary, table, metric);
}
