/* Rows along a history, with what trend finds in them. */
#include <math.h>
#include <stdlib.h>

#include "base/words.h"
#include "report/plot/chart.h"
#include "report/trend/findings.h"

enum { MANY_POINTS = 50 };

struct trend {
	struct chart chart;
	uint32_t first; /* the point at its first stop */
};

/* Points before the first stop are placed at it. */
static double place_of(const struct trend *trend, uint32_t point)
{
	return trend->chart.places[point > trend->first ? point - trend->first : 0];
}

static void draw_stroke(struct page *page, const struct trend *trend, const char *class,
                        double x0, double value0, double x1, double value1)
{
	put(page, "<path class=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>", class, x0,
	    scale_place(&trend->chart.y, value0), x1,
	    scale_place(&trend->chart.y, value1));
}

/* Around the dots that lie nearer to the event's new figure than to its old one. */
static void draw_rings(struct page *page, const struct trend *trend,
                       const struct event *event)
{
	for (uint32_t point = (uint32_t)max_u64(event->at, trend->first);
	     point <= event->last; point++) {
		const struct estimate *dot =
		    &trend->chart.lines->dots[point - trend->first];

		if (dot->kind != NO_VALUE &&
		    fabs(dot->median - event->change.new.median) <
		        fabs(dot->median - event->change.base.median))
			put(page,
			    "<circle class=\"ring\" cx=\"%.1f\" cy=\"%.1f\" r=\"7\"/>\n",
			    place_of(trend, point),
			    scale_place(&trend->chart.y, dot->median));
	}
}

static void draw_event(struct page *page, struct trend *trend, const struct event *event,
                       bool lower)
{
	static const char *const kinds[EVENT_KINDS] = {
	    "", ", gradual", ", intermittent", "", ", too recent", ""};
	const struct change *change = &event->change;
	const double old = change->base.median, new = change->new.median;
	const double before = place_of(trend, event->before),
	             at = place_of(trend, event->at), x = (before + at) / 2;
	const char *flag = kept("%s%s", judged_text(page, change).s, kinds[event->kind]);

	put(page, "<g class=\"c%u\">",
	    verdict_look(event->kind == SPIKE ? VERDICT_SAME : change->verdict));
	if (event->kind == STEP || event->kind == GRADUAL) {
		draw_stroke(page, trend, "level", place_of(trend, event->from), old,
		            event->kind == STEP ? x : before, old);
		draw_stroke(page, trend, "level", event->kind == STEP ? x : at, new,
		            place_of(trend, event->last), new);
	} else if (event->kind != FAILING) {
		draw_rings(page, trend, event);
	}
	if (event->kind == GRADUAL)
		draw_stroke(page, trend, "step", before, old, at, new);
	else if (event->kind <= FAILING)
		put_upright(page, &trend->chart, x, "step");
	if (event->kind != SPIKE)
		put_flag(page, &trend->chart, x, lower, "middle bold", flag);
	put(page, "</g>\n");
}

static void draw_trend(struct page *page, const struct findings *findings,
                       uint32_t metric)
{
	const struct history *history = &page->history;
	struct trend *trend = allocate(1, sizeof *trend);
	struct chart *chart = &trend->chart;
	size_t measured = 0, marked = 0, flags = 0;

	trend->first = history->count > MAX_STOPS ? history->count - MAX_STOPS : 0;
	chart->metric = &page->results->metrics[metric];
	chart->line_count = 1;
	for (uint32_t point = trend->first; point < history->count; point++) {
		chart->lines->dots[chart->axis.count] =
		    estimate_at(history, metric, point);
		measured += chart->lines->dots[chart->axis.count].kind != NO_VALUE;
		add_stop(&chart->axis, point_name(history, point));
	}
	if (measured > 1 &&
	    begin_chart(page, chart, history->count > MANY_POINTS ? WIDE : NARROW,
	                metric_title(chart->metric).s)) {
		for (size_t i = 0; i < findings->count; i++) {
			const struct event *event = &findings->at[i];

			if (event->change.metric != metric ||
			    event->last < trend->first ||
			    (event->kind <= GRADUAL && event->at <= trend->first))
				continue;
			/* Flags take the two rows in turn. */
			draw_event(page, trend, event,
			           (flags += event->kind != SPIKE) % 2);
			marked++;
		}
		end_chart(page, chart);
		if (trend->first)
			put_paragraph(page, "faint", "Only the last %d %ss are drawn.",
			              MAX_STOPS, point_noun(history));
		if (marked > flags)
			put_paragraph(page, "faint",
			              "A grey ring is a spike, which did not last.");
	}
	free(trend);
}

void plot_trends(struct page *page)
{
	const struct results *results = page->results;
	struct findings findings = find_in(&page->history, page->options);
	bool *moved = allocate(results->metric_count, sizeof *moved);

	for (size_t i = 0; i < findings.count; i++)
		moved[findings.at[i].change.metric] |= findings.at[i].kind != SPIKE;
	page->heading = "Trends";
	/* Rows that moved come first. In a short series, details are among the changes.
	 */
	for (int first = 1; first >= 0; first--)
		for (uint32_t i = 0; i < results->order_count; i++) {
			const uint32_t metric = results->order[i];

			if (moved[metric] == first &&
			    (results->metrics[metric].role == ROLE_HEADLINE ||
			     (first && page->history.count > LOOKS)))
				draw_trend(page, &findings, metric);
		}
	free(moved);
	findings_free(&findings);
}
