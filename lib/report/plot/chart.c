#include "report/plot/chart.h"

#include <math.h>
#include <string.h>

enum { LEFT = 64, RIGHT_MARGIN = 12, TOP = 2 * LINE + 4, BOTTOM = TOP + 220 };
enum { FEW_STOPS = 10, NAME_WIDTH = 80 /* a date fits */ };

/* Words, and numbers that include 0, cannot go on a logarithmic axis. */
static void place_stops(struct chart *chart, int width)
{
	const struct axis *axis = &chart->axis;
	uint64_t numbers[MAX_STOPS] = {0};
	bool numeric = axis->key;

	for (size_t i = 0; numeric && i < axis->count; i++)
		numeric = parse_size(axis->stops[i], 1, &numbers[i]) && numbers[i];
	chart->x = empty_scale(LEFT, width - RIGHT_MARGIN);
	for (size_t i = 0; numeric && i < axis->count; i++)
		scale_include(&chart->x, (double)numbers[i]);
	if (numeric) {
		scale_widen(&chart->x, 1.1);
	} else {
		chart->x.low = -0.5;
		chart->x.high = (double)axis->count - 0.5;
	}
	for (size_t i = 0; i < axis->count; i++)
		chart->places[i] =
		    scale_place(&chart->x, (double)(numeric ? numbers[i] : i));
}

static void fit_values(struct chart *chart)
{
	chart->y = empty_scale(BOTTOM, TOP);
	for (size_t line = 0; line < chart->line_count; line++)
		for (size_t i = 0; i < chart->axis.count; i++) {
			const struct estimate *dot = &chart->lines[line].dots[i];

			if (dot->kind == NO_VALUE)
				continue;
			scale_include(&chart->y, dot->bounds.low);
			scale_include(&chart->y, dot->bounds.high);
		}
	/* A narrower scale would make a cliff of noise. */
	scale_widen(&chart->y, 1.5);
}

static void draw_y_axis(struct page *page, const struct chart *chart)
{
	const struct scale *y = &chart->y;
	const struct unit unit = unit_for(
	    chart->metric->unit, is_logarithmic(y) ? sqrt(y->low * y->high) : y->high);
	const struct scale shown = {BOTTOM, TOP, y->low / unit.size, y->high / unit.size};
	double ticks[MAX_TICKS];
	const size_t count = scale_ticks(&shown, ticks);

	for (size_t i = 0; i < count; i++) {
		const double at = scale_place(&shown, ticks[i]);

		put(page,
		    "<path class=\"grid\" d=\"M%d %.1fH%.0f\"/>"
		    "<text x=\"%d\" y=\"%.1f\" class=\"end faint\">%.5g</text>\n",
		    LEFT, at, chart->x.end, LEFT - 4, at + 4, ticks[i]);
	}
	put(page, "<g transform=\"rotate(-90)\">");
	put_wrapped(page, -(TOP + BOTTOM) / 2.0, 8, BOTTOM - TOP, "middle",
	            axis_title(unit.name, y).s);
	put(page, "</g>");
}

/* A name that would overlap the one before, which ends at *taken, is left out whole. */
static void draw_tick(struct page *page, struct chart *chart, double x, const char *name,
                      double *taken)
{
	const double gap = (chart->x.end - LEFT) / (double)chart->axis.count - 3;
	const double room = gap > NAME_WIDTH / 2.0 ? gap : NAME_WIDTH;
	const double half = fmin(text_width(name), room) / 2;
	const double middle = fmin(x, page->width - half);

	if (middle - half < *taken)
		return;
	put(page, "<path class=\"frame\" d=\"M%.1f %dv4\"/>", x, BOTTOM);
	const int height =
	    put_wrapped(page, middle, BOTTOM + LINE, room, "middle faint", name);

	chart->height = fmax(chart->height, BOTTOM + height + 4);
	*taken = middle + half + 2;
}

static void draw_x_axis(struct page *page, struct chart *chart)
{
	const struct axis *axis = &chart->axis;
	double taken = 0;

	put(page, "<path class=\"frame\" d=\"M%d %dV%dH%.0f\"/>\n", LEFT, TOP, BOTTOM,
	    chart->x.end);
	chart->height = BOTTOM;
	if (is_logarithmic(&chart->x) && axis->count > FEW_STOPS &&
	    strpbrk(axis->stops[axis->count - 1], "kmg")) {
		for (uint64_t size = 1; size; size <<= 2)
			if ((double)size >= chart->x.low && (double)size <= chart->x.high)
				draw_tick(page, chart,
				          scale_place(&chart->x, (double)size),
				          size_text(size).s, &taken);
	} else {
		for (size_t i = 0; i < axis->count; i++)
			draw_tick(page, chart, chart->places[i], axis->stops[i], &taken);
	}
	if (!axis->key)
		return;
	put_label(page, (LEFT + chart->x.end) / 2, chart->height + LINE - 4, "middle",
	          axis_title(axis->key, &chart->x).s);
	chart->height += LINE + 4;
}

static void join_dots(struct page *page, const struct chart *chart,
                      const struct line *line)
{
	char pen = 'M';

	put(page, "<path class=\"line\" d=\"");
	for (size_t i = 0; i < chart->axis.count; i++) {
		if (line->dots[i].kind == NO_VALUE)
			continue;
		put(page, "%c%.1f %.1f", pen, chart->places[i],
		    scale_place(&chart->y, line->dots[i].median));
		pen = 'L';
	}
	put(page, "\"/>\n");
}

static void draw_line(struct page *page, const struct chart *chart,
                      const struct line *line)
{
	put(page, "<g class=\"c%u\">", line->look);
	if (chart->axis.key)
		join_dots(page, chart, line);
	for (size_t i = 0; i < chart->axis.count; i++) {
		const struct estimate *dot = &line->dots[i];

		if (dot->kind == NO_VALUE)
			continue;
		put(page, "<g>");
		put_tooltip(page, "%s: %s", chart->axis.stops[i],
		            estimate_text(dot, chart->metric->unit).s);
		if (dot->kind != ONE_VALUE)
			put(page,
			    "<path class=\"spread\" d=\"M%.1f %.1fh6h-3V%.1fh-3h6\"/>",
			    chart->places[i] - 3, scale_place(&chart->y, dot->bounds.low),
			    scale_place(&chart->y, dot->bounds.high));
		put_marker(page, line->look, chart->places[i],
		           scale_place(&chart->y, dot->median), dot->marks);
		put(page, "</g>\n");
	}
	put(page, "</g>\n");
}

bool begin_chart(struct page *page, struct chart *chart, int width, const char *title)
{
	if (!begin_figure(page, width, title, chart->metric->better))
		return false;
	place_stops(chart, width);
	fit_values(chart);
	draw_y_axis(page, chart);
	draw_x_axis(page, chart);
	for (size_t i = 0; i < chart->line_count; i++)
		draw_line(page, chart, &chart->lines[i]);
	return true;
}

void end_chart(struct page *page, const struct chart *chart)
{
	double used = 0;

	end_picture(page, chart->height);
	for (size_t i = 0; i < chart->line_count && *chart->lines[i].name.s; i++)
		put_key_entry(page, chart->lines[i].look, chart->lines[i].name.s, &used);
	if (chart->axis.overflowed)
		put_paragraph(page, "faint", "Only %d points are drawn.", MAX_STOPS);
}

void put_upright(struct page *page, const struct chart *chart, double x,
                 const char *class)
{
	put(page, "<path class=\"%s\" d=\"M%.1f %.0fV%.0f\"/>", class, x, chart->y.end,
	    chart->y.start);
}

void put_flag(struct page *page, struct chart *chart, double x, bool lower,
              const char *class, const char *text)
{
	const double half = text_width(text) / 2, first = chart->flagged[lower] + half;
	const double middle = fmin(fmax(x, first), page->width - half);

	/* Farther to the right, it would seem to belong to something else. */
	if (middle < first || middle - half > x + CHAR_WIDTH)
		return;
	put_label(page, middle, LINE * (1 + lower) - 1, class, text);
	chart->flagged[lower] = middle + half + CHAR_WIDTH;
}
