#include "report/plot/chart.h"

#include <stdlib.h>

enum { TICK_GAP_ACROSS = 56, TICK_GAP_UP = 26 };

struct chart chart_of(const char *title, const char *unit, enum better better)
{
	return (struct chart){kept("%s%s", title, direction_text(better)), unit,
	                      .values = EMPTY_SCALE};
}

void add_item(struct chart *chart, struct item item)
{
	*PUSH(chart->items, chart->count) = item;
	if (item.estimate.kind == NO_VALUE)
		return;
	scale_include(&chart->values, item.estimate.figure);
	/* The long interval of an unclear change may run off the edge. */
	if (item.estimate.kind == ONE_VALUE ||
	    (!chart->unit && item.look == verdict_look(VERDICT_UNCLEAR)))
		return;
	scale_include(&chart->values, item.estimate.bounds.low);
	scale_include(&chart->values, item.estimate.bounds.high);
}

bool begin_chart(struct chart *chart, int width)
{
	if (!chart->count || chart->values.low > chart->values.high ||
	    !begin_figure(width, chart->title)) {
		free(chart->items);
		return false;
	}
	/* A narrower scale would make a cliff of noise. */
	scale_widen(&chart->values, chart->unit ? 1.5 : 1.25);
	return true;
}

void end_chart(const struct chart *chart, double height)
{
	put("</g>\n");
	page.y += (int)height;
	if (chart->overflowed)
		put_paragraph("faint", "Only %d points of an axis are drawn.", MAX_STOPS);
	free(chart->items);
}

void begin_item(const struct chart *chart, const struct item *item, double place,
                bool downwards)
{
	const struct estimate *shown = &item->estimate;
	const double at = scale_place(&chart->values, shown->figure),
	             low = scale_place(&chart->values, shown->bounds.low),
	             high = scale_place(&chart->values, shown->bounds.high);
	const char *tooltip = item->tooltip;

	if (!tooltip)
		tooltip = kept("%s: %s", item->stop, estimate_text(shown, chart->unit));
	begin_group(item->look, tooltip);
	if (shown->kind > ONE_VALUE && downwards)
		put_line("spread", low, place, high, place);
	else if (shown->kind > ONE_VALUE)
		put_line("spread", place, low, place, high);
	if (shown->kind != NO_VALUE)
		put_marker(item->look, downwards ? at : place, downwards ? place : at,
		           shown->marks);
}

void draw_grid(const struct chart *chart, double from, double to, bool downwards)
{
	struct scale scale = chart->values;
	const double share =
	    (downwards ? TICK_GAP_ACROSS : TICK_GAP_UP) / fabs(scale.end - scale.start);
	const double middle = is_logarithmic(&scale) ? sqrt(scale.low * scale.high)
	                                             : fmax(scale.high, -scale.low);
	const struct unit unit =
	    chart->unit ? unit_for(chart->unit, middle) : unit_named("");

	scale.low /= unit.size;
	scale.high /= unit.size;
	for (double tick = -INFINITY;
	     (tick = next_tick(&scale, tick, share)) <= scale.high;) {
		const double at = scale_place(&scale, tick);
		const char *text = chart->unit ? kept("%.5g", tick)
		                               : kept("%+.0f%%", round(100 * tick) - 100);

		if (downwards) {
			put_line("grid", at, from, at, to);
			put_text(at, from - 4, WIDE, "middle faint", text);
		} else {
			put_line("grid", from, at, to, at);
			put_text(from - 4, at + 4, WIDE, "end faint", text);
		}
	}
	if (downwards)
		return;
	put("<g transform=\"rotate(-90)\">");
	put_text(-(scale.start + scale.end) / 2, 8, scale.start - scale.end, "middle",
	         kept("%s%s", unit.name, scale_note(&scale)));
	put("</g>");
}

const char *estimate_text(const struct estimate *estimate, const char *unit)
{
	const struct unit shown = unit_for(unit, fabs(estimate->figure));
	const char *spread =
	    estimate->kind <= ONE_VALUE
	        ? ""
	        : kept(" (%s %s to %s)", estimate->kind == RANGE ? "range" : "interval",
	               amount_text(estimate->bounds.low, shown),
	               amount_text(estimate->bounds.high, shown));

	if (estimate->kind == NO_VALUE)
		return "no value";
	return kept("%s%s %s%s%s%s", estimate->marks & MARK_BOUND ? "<" : "",
	            amount_text(estimate->figure, shown), shown.name, spread,
	            estimate->marks & MARK_BUSY ? ", busy" : "",
	            estimate->marks & MARK_PAGED ? ", paged" : "");
}

const char *metric_title(const struct metric *metric)
{
	return metric->described ? kept("%s: %s", metric->section, label_of(metric))
	                         : label_of(metric);
}

const char *judged_text(const struct change *change)
{
	const char *unit = page.results->metrics[change->metric].unit;
	const char *shown = change_in(change, unit_named(unit), false);

	return kept("%s%s%s", shown, *shown ? " " : "", verdict_words[change->verdict]);
}

unsigned verdict_look(enum verdict verdict)
{
	enum { BLUE, RED, PINK = 3, GREY = 6 };

	if (verdict == VERDICT_WORSE || verdict == VERDICT_FAILED)
		return RED;
	return verdict == VERDICT_BETTER ? BLUE : verdict == VERDICT_SAME ? GREY : PINK;
}
