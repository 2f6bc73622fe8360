/* A chart with its stops across: as dots, which may be joined, or as a heat map. */
#include <stdlib.h>
#include <string.h>

#include "report/plot/chart.h"

enum { LEFT = 64, RIGHT_MARGIN = 12, TOP = 2 * LINE + 4, BOTTOM = TOP + 220 };
enum { FEW_STOPS = 10, NAME_WIDTH = 80 /* a date fits */, NUMBER_WIDTH = 44 };
enum { TALLEST_CELL = 30, TALLEST_MAP = 480, MAX_TOOLTIPS = 1024 };

static int along_lines(const void *left, const void *right)
{
	const struct item *a = left, *b = right;

	return a->look == b->look ? by_size_in(&a->stop, &b->stop)
	                          : (int)a->look - (int)b->look;
}

/* The distinct stops, or else series. */
static struct words names_in(struct chart *chart, bool stops)
{
	struct words names = {0};

	for (size_t i = 0; i < chart->count; i++) {
		const struct item *item = &chart->items[i];
		const char *name = stops ? item->stop : item->series;

		if (names.count < MAX_STOPS)
			add_once(&names, name);
		else
			chart->overflowed |= !has_word(&names, name);
	}
	if (chart->key && names.count)
		qsort((void *)names.at, names.count, sizeof *names.at, by_size_in);
	return names;
}

double place_of_stop(const struct chart *chart, size_t stop)
{
	const bool sizes = is_logarithmic(&chart->across);

	return scale_place(&chart->across,
	                   (double)(sizes ? size_in(chart->stops.at[stop]) : stop));
}

static bool is_power_of_two(const char *stop)
{
	return !(size_in(stop) & (size_in(stop) - 1));
}

/* A name that would overlap the one before is left out whole. */
static void draw_stops(struct chart *chart, double bottom)
{
	const struct words *stops = &chart->stops;
	const double left = chart->across.start, right = chart->across.end,
	             gap = (right - left) / (double)stops->count - 3,
	             room = gap > NAME_WIDTH / 2.0 ? gap : NAME_WIDTH;
	const bool doublings = is_logarithmic(&chart->across) &&
	                       stops->count > FEW_STOPS && is_power_of_two(*stops->at);
	double taken = 0;

	put_line("frame", left, bottom, right, bottom);
	chart->height = bottom;
	for (size_t i = 0; i < stops->count; i++) {
		const double x = place_of_stop(chart, i),
		             half = fmin(text_width(stops->at[i]), room) / 2,
		             middle = fmin(x, page.width - half);

		if (middle - half < taken ||
		    (doublings && !is_power_of_two(stops->at[i])))
			continue;
		put_line("frame", x, bottom, x, bottom + 4);
		const int height =
		    put_text(middle, bottom + LINE, room, "middle faint", stops->at[i]);

		chart->height = fmax(chart->height, bottom + height + 4);
		taken = middle + half + CHAR_WIDTH;
	}
	if (!chart->key)
		return;
	put_text((left + right) / 2, chart->height + LINE - 4, WIDE, "middle",
	         kept("%s%s", chart->key, scale_note(&chart->across)));
	chart->height += LINE + 4;
}

/* Spaces the stops evenly. */
static bool begin_across(struct chart *chart, int width, double left)
{
	chart->stops = names_in(chart, true);
	chart->across = (struct scale){left, width - RIGHT_MARGIN, -0.5,
	                               (double)chart->stops.count - 0.5};
	return begin_chart(chart, width);
}

bool begin_dots(struct chart *chart, int width)
{
	if (!begin_across(chart, width, LEFT))
		return false;
	const uint64_t least = size_in(*chart->stops.at),
	               most = size_in(chart->stops.at[chart->stops.count - 1]);
	const struct item *last = NULL;
	double last_x = 0;

	if (chart->key)
		qsort(chart->items, chart->count, sizeof *chart->items, along_lines);
	/* Words, and numbers that include 0, cannot go on a logarithmic axis. */
	if (chart->key && least && most < UINT64_MAX) {
		chart->across.low = (double)least;
		chart->across.high = (double)most;
		scale_widen(&chart->across, 1.1);
	}
	chart->values.start = BOTTOM;
	chart->values.end = TOP;
	draw_grid(chart, LEFT, chart->across.end, false);
	draw_stops(chart, BOTTOM);
	for (const struct item *item = chart->items; item < chart->items + chart->count;
	     item++) {
		const size_t stop = word_index(&chart->stops, item->stop);

		if (item->estimate.kind == NO_VALUE || stop == chart->stops.count)
			continue;
		const double x = place_of_stop(chart, stop);

		begin_item(chart, item, x, false);
		if (chart->key && last && last->look == item->look)
			put_line("line", last_x,
			         scale_place(&chart->values, last->estimate.figure), x,
			         scale_place(&chart->values, item->estimate.figure));
		put("</g>\n");
		last = item;
		last_x = x;
	}
	return true;
}

void end_dots(const struct chart *chart)
{
	const struct item *items = chart->items;
	double y = chart->height;

	/* The key to the lines. */
	for (size_t i = 0; items->series && i < chart->count; i++) {
		if (i && items[i].look == items[i - 1].look)
			continue;
		begin_group(items[i].look, NULL);
		put_line("line", LEFT - 30, y + 8, LEFT - 6, y + 8);
		put_marker(items[i].look, LEFT - 18, y + 8, false);
		y += put_text(LEFT, y + 12, page.width - LEFT, "key", items[i].series);
		put("</g>");
	}
	end_chart(chart, y);
}

void put_flag(struct chart *chart, double x, bool lower, const char *class,
              const char *text)
{
	const double half = text_width(text) / 2, first = chart->flagged[lower] + half;
	const double middle = fmin(fmax(x, first), page.width - half);

	put_line(class, x, TOP, x, BOTTOM);
	/* Farther to the right, it would seem to belong to something else. */
	if (middle < first || middle - half > x + CHAR_WIDTH)
		return;
	put_text(middle, LINE * (1 + lower) - 1, WIDE, "middle", text);
	chart->flagged[lower] = middle + half + CHAR_WIDTH;
}

static const char *cell_text(const struct estimate *shown, struct unit unit)
{
	const bool unsteady =
	    shown->spread > UNSTEADY_SPREAD || shown->marks & ~MARK_BOUND;

	return kept("%s%s%s", shown->marks & MARK_BOUND ? "<" : "",
	            number_text(shown->figure / unit.size), unsteady ? "!" : "");
}

void draw_map(struct chart *chart, const char *series_key)
{
	const struct words rows = names_in(chart, false);
	const double height = fmin(TALLEST_CELL, TALLEST_MAP / (double)rows.count);
	const struct scale *shades = &chart->values;
	double left = text_width(series_key);

	for (size_t i = 0; i < rows.count; i++)
		left = fmax(left, text_width(rows.at[i]));
	if (!begin_across(chart, NARROW, left + 6))
		return;
	const double width = 2 * (place_of_stop(chart, 0) - chart->across.start);
	const struct unit unit = unit_for(chart->unit, shades->low);

	put_text(left, TOP - 4, WIDE, "end", series_key);
	for (size_t i = 0; i < rows.count; i += (size_t)ceil(LINE / height))
		put_text(left, TOP + height * ((double)i + 0.5) + 4, WIDE, "end faint",
		         rows.at[i]);
	draw_stops(chart, TOP + height * (double)rows.count);
	for (size_t i = 0; i < chart->count; i++) {
		const struct item *cell = &chart->items[i];
		const size_t stop = word_index(&chart->stops, cell->stop),
		             row = word_index(&rows, cell->series);
		const double x = place_of_stop(chart, stop),
		             y = TOP + height * (double)row;
		const char *figure = estimate_text(&cell->estimate, chart->unit);

		if (stop == chart->stops.count || row == rows.count)
			continue;
		begin_group(0, chart->count > MAX_TOOLTIPS
		                   ? NULL
		                   : kept("%s: %s", cell->tooltip, figure));
		put("<path class=\"cell\" d=\"M%.1f %.1fh%.1fv%.1fH%.1fz\" "
		    "opacity=\"%.2f\"/>",
		    x - width / 2, y, width, height, x - width / 2,
		    scale_place(shades, cell->estimate.figure));
		if (width >= NUMBER_WIDTH && height >= LINE)
			put_text(x, y + height / 2 + 4, WIDE, "middle",
			         cell_text(&cell->estimate, unit));
		put("</g>\n");
	}
	end_chart(chart, chart->height);
	put_paragraph("faint",
	              "The shade deepens from %s to %s %s%s. An empty cell has no "
	              "value. ! marks "
	              "a spread over 10%%, or a busy or paging machine.",
	              number_text(shades->low / unit.size),
	              number_text(shades->high / unit.size), unit.name,
	              scale_note(shades));
}
