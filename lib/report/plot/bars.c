#include "report/plot/bars.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "report/plot/scale.h"

enum { GAP = 10, PADDING = 4, TOP = LINE + PADDING };

/* A ratio beyond this factor is drawn at the edge, so that the others can be read. */
#define WIDEST 10.0

struct bar *add_bar(struct bars *bars, const char *name, double length,
                    enum verdict verdict)
{
	struct bar *bar = PUSH(bars->at, bars->count);

	*bar = (struct bar){"", name, "", length, {NAN, NAN}, .verdict = verdict};
	return bar;
}

/* Names and figures get the room that they need, up to a third of the width each. */
static struct scale fit_bars(const struct bars *bars, int width)
{
	const bool ratios = bars->threshold > 0;
	struct scale scale = empty_scale(0, 0);
	double names = 0, figures = 0;

	scale_include(&scale, ratios ? 1 + bars->threshold : 0);
	scale_include(&scale, ratios ? 1 / (1 + bars->threshold) : 0);
	for (const struct bar *bar = bars->at; bar < bars->at + bars->count; bar++) {
		const double ends[] = {bar->length, bar->bounds.low, bar->bounds.high};
		/* The long line of an unclear change may run off the edge. */
		const size_t held =
		    ratios && bar->verdict == VERDICT_UNCLEAR ? 1 : COUNT(ends);

		for (size_t i = 0; i < held; i++)
			if (!isnan(ends[i]))
				scale_include(
				    &scale, ratios
				                ? fmin(fmax(ends[i], 1 / WIDEST), WIDEST)
				                : ends[i]);
		names = fmax(names, fmax(text_width(bar->name), text_width(bar->below)));
		names = fmax(names, text_width(bar->heading));
		figures = fmax(figures, text_width(bar->figure.s));
	}
	scale_widen(&scale, 1.25);
	scale.start = fmin(names + 1, width / 3.0) + GAP;
	scale.end = width - fmin(figures + 1, width / 3.0) - GAP;
	return scale;
}

/* Draws the heading, if it is new, and gives its height. With no page it only measures.
 */
static int put_heading(struct page *page, const struct bars *bars, size_t index, double x,
                       int y)
{
	const char *heading = bars->at[index].heading;

	if (index && !strcmp(heading, bars->at[index - 1].heading))
		return 0;
	return put_wrapped(page, x, y, x, "end bold", heading);
}

/* The same for the rest of a bar's text. */
static int put_names(struct page *page, const struct scale *scale, const struct bar *bar,
                     int width, int y)
{
	const bool moved =
	    bar->verdict == VERDICT_WORSE || bar->verdict == VERDICT_BETTER;
	const double x = scale->start - GAP, right = scale->end + GAP;
	const int figure = put_wrapped(page, right, y, width - right,
	                               moved ? "start bold" : "start", bar->figure.s);
	int names = put_wrapped(page, x, y, x, "end", bar->name);

	names += put_wrapped(page, x, y + names, x, "end faint", bar->below);
	return PADDING + (names > figure ? names : figure);
}

static void draw_bar(struct page *page, const struct scale *scale, const struct bar *bar,
                     double origin, double y)
{
	const double x = scale_place(scale, bar->length);

	put(page, "<path class=\"grid\" d=\"M%.1f %.1fH%.1f\"/>", scale->start, y,
	    scale->end);
	if (isnan(bar->length))
		return;
	put(page,
	    "<rect class=\"bar\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"12\"/>",
	    fmin(x, origin), y - 6, fabs(x - origin));
	if (!isnan(bar->bounds.low) && !isnan(bar->bounds.high))
		put(page, "<path class=\"line\" d=\"M%.1f %.1fH%.1f\"/>",
		    scale_place(scale, bar->bounds.low), y,
		    scale_place(scale, bar->bounds.high));
	put_marker(page, verdict_look(bar->verdict), x, y, bar->hollow);
}

/* From 0 outwards, where there is room. */
static void draw_ticks(struct page *page, const struct scale *scale, int sign, int bottom)
{
	static const int percents[] = {0,  1,  2,   5,   10,  20, 30,
	                               50, 80, 100, 200, 400, 900};
	double last = -INFINITY;

	for (size_t i = 0; i < COUNT(percents); i++) {
		const double ratio = 1 + sign * percents[i] / 100.0,
		             x = scale_place(scale, ratio);

		if (ratio < scale->low || ratio > scale->high ||
		    fabs(x - last) < 6 * CHAR_WIDTH)
			continue;
		last = x;
		if (!i && sign < 0)
			continue;
		const char *text = i ? kept("%+d%%", sign * percents[i]) : "0";

		put(page, "<path class=\"grid\" d=\"M%.1f %dV%d\"/>", x, TOP, bottom);
		put_label(page, x, TOP - PADDING, "middle faint", text);
		put_label(page, x, bottom + LINE - PADDING, "middle faint", text);
	}
}

static void draw_ratio_axis(struct page *page, const struct scale *scale,
                            double threshold, int bottom)
{
	const double left = scale_place(scale, fmax(1 - threshold, 0));

	put(page,
	    "<rect class=\"band\" x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\"/>\n",
	    left, TOP, scale_place(scale, 1 + threshold) - left, bottom - TOP);
	draw_ticks(page, scale, -1, bottom);
	draw_ticks(page, scale, 1, bottom);
}

static int draw_picture(struct page *page, const struct bars *bars, int width)
{
	const struct scale scale = fit_bars(bars, width);
	const bool ratios = bars->threshold > 0;
	const double origin = scale_place(&scale, ratios), x = scale.start - GAP;
	const int top = ratios ? TOP : PADDING;
	int bottom = top;

	for (size_t i = 0; i < bars->count; i++)
		bottom += put_heading(NULL, bars, i, x, 0) +
		          put_names(NULL, &scale, &bars->at[i], width, 0);
	if (ratios)
		draw_ratio_axis(page, &scale, bars->threshold, bottom);
	put(page, "<path class=\"frame\" d=\"M%.1f %dV%d\"/>\n", origin, top, bottom);
	int y = top + LINE - 2;

	for (size_t i = 0; i < bars->count; i++) {
		const struct bar *bar = &bars->at[i];

		y += put_heading(page, bars, i, x, y);
		put(page, "<g class=\"c%u\">", verdict_look(bar->verdict));
		if (*bar->tooltip.s)
			put_tooltip(page, "%s", bar->tooltip.s);
		draw_bar(page, &scale, bar, origin, y - 4);
		y += put_names(page, &scale, bar, width, y);
		put(page, "</g>\n");
	}
	return bottom + top;
}

bool draw_bars(struct page *page, struct bars bars, int width, const char *title,
               enum better better)
{
	const bool drawn = bars.count && begin_figure(page, width, title, better);

	if (drawn)
		end_picture(page, draw_picture(page, &bars, width));
	free(bars.at);
	return drawn;
}
