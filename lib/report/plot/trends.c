/* Rows along a history, with what trend finds in them. */
#include "report/plot/chart.h"
#include "report/trend/findings.h"

enum { MANY_POINTS = 50 };

/* The chart's first stop is this point. Earlier ones are placed at it. */
static void draw_event(struct chart *chart, uint32_t first, const struct event *event,
                       bool lower)
{
	static const char *const kinds[EVENT_KINDS] = {
	    "", ", gradual", ", intermittent", "", ", too recent", ""};
	const struct scale *values = &chart->values;
	const uint32_t points[] = {event->from, event->before, event->at, event->last};
	const double old = scale_place(values, event->change.base.figure),
	             new = scale_place(values, event->change.new.figure);
	double x[COUNT(points)];

	for (size_t i = 0; i < COUNT(points); i++)
		x[i] = place_of_stop(chart, max_u64(points[i], first) - first);
	begin_group(
	    verdict_look(event->kind == SPIKE ? VERDICT_SAME : event->change.verdict),
	    NULL);
	if (event->kind != SPIKE)
		put_flag(chart, (x[1] + x[2]) / 2, lower, "step",
		         kept("%s%s", judged_text(&event->change), kinds[event->kind]));
	if (event->kind <= GRADUAL)
		put("<path class=\"level\" d=\"M%.1f %.1fH%.1fL%.1f %.1fH%.1f\"/>", x[0],
		    old, x[1], x[2], new, x[3]);
	/* Spikes are the dots that lie nearer to the new figure than to the old one. */
	for (size_t i = max_u64(event->at, first) - first; i + first <= event->last;
	     i++) {
		const struct estimate *dot = &chart->items[i].estimate;
		const double y = scale_place(values, dot->figure);

		if (event->kind > GRADUAL && event->kind != FAILING &&
		    dot->kind != NO_VALUE && fabs(y - new) < fabs(y - old))
			put("<circle class=\"ring\" cx=\"%.1f\" cy=\"%.1f\" r=\"7\"/>\n",
			    place_of_stop(chart, i), y);
	}
	put("</g>\n");
}

static void draw_trend(const struct findings *findings, uint32_t index)
{
	const struct history *history = &page.history;
	const struct metric *metric = &page.results->metrics[index];
	const uint32_t first =
	    history->count > MAX_STOPS ? history->count - MAX_STOPS : 0;
	struct chart chart = chart_of(metric_title(metric), metric->unit, metric->better);
	size_t spikes = 0, flags = 0;

	for (uint32_t point = first; point < history->count; point++)
		add_item(&chart,
		         (struct item){history->points[point].name,
		                       .estimate = estimate_at(history, index, point)});
	if (!begin_dots(&chart, history->count > MANY_POINTS ? WIDE : NARROW))
		return;
	for (size_t i = findings->count; i--;) {
		const struct event *event = &findings->at[i];

		if (event->change.metric != index || event->last < first ||
		    (event->kind <= GRADUAL && event->at <= first))
			continue;
		spikes += event->kind == SPIKE;
		flags += event->kind != SPIKE;
		draw_event(&chart, first, event, flags % 2);
	}
	end_dots(&chart);
	if (first)
		put_paragraph("faint", "Only the last %d %ss are drawn.", MAX_STOPS,
		              history->noun);
	if (spikes)
		put_paragraph("faint", "A grey ring is a spike, which did not last.");
}

void plot_trends(void)
{
	const struct results *results = page.results;
	struct findings findings = find_in(&page.history, page.options);
	bool *moved = lasting(results->metric_count, sizeof *moved);

	for (size_t i = 0; i < findings.count; i++)
		moved[findings.at[i].change.metric] |= findings.at[i].kind != SPIKE;
	page.heading = "Trends";
	/* Rows that moved come first. A short series' details are among the changes. */
	for (int first = 1; first >= 0; first--)
		for (uint32_t i = 0; i < results->order_count; i++) {
			const uint32_t metric = results->order[i];

			if (moved[metric] == first &&
			    (results->metrics[metric].role == ROLE_HEADLINE ||
			     (first && page.history.count > LOOKS)))
				draw_trend(&findings, metric);
		}
	findings_free(&findings);
}
