/* Each headline row across three or more versions. */
#include <stdlib.h>

#include "report/plot/chart.h"

static void draw_trend(struct page *page, uint32_t metric)
{
	const struct results *results = page->results;
	const uint32_t first =
	    results->config_count > MAX_STOPS ? results->config_count - MAX_STOPS : 0;
	struct chart *chart = allocate(1, sizeof *chart);
	size_t measured = 0;

	chart->metric = &results->metrics[metric];
	chart->line_count = 1;
	if (chart->metric->described)
		append(chart->title, sizeof chart->title, "%.100s: %s",
		       chart->metric->section, chart->metric->label);
	else
		append(chart->title, sizeof chart->title, "%s", chart->metric->name);
	for (uint32_t config = first; config < results->config_count; config++) {
		const struct series series = results_series(results, metric, config);

		if (series.count)
			chart->lines->dots[chart->stop_count] = estimate_of(series);
		measured += series.count > 0;
		chart->stops[chart->stop_count++] = results->configs[config].name;
	}
	if (first)
		append(chart->footnote, sizeof chart->footnote,
		       "Only the last %d versions are drawn.", MAX_STOPS);
	if (measured > 1)
		draw_chart(page, chart);
	free(chart);
}

void plot_trends(struct page *page)
{
	const struct results *results = page->results;

	page->heading = "Trends";
	for (uint32_t i = 0; results->config_count > 2 && i < results->order_count; i++)
		if (results->metrics[results->order[i]].role == ROLE_HEADLINE)
			draw_trend(page, results->order[i]);
}
