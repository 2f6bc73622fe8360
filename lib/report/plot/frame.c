#include "report/plot/frame.h"

#include <stdlib.h>
#include <string.h>

enum { LEFT = 64, RIGHT_MARGIN = 12, TOP = 2 * LINE + 4, BOTTOM = TOP + 220 };
enum { FEW_STOPS = 10, NAME_WIDTH = 80 /* a date fits */, NUMBER_WIDTH = 44 };
enum { TALLEST_CELL = 30, TALLEST_MAP = 480, MAX_TOOLTIPS = 1024 };

/* UINT64_MAX for a word. */
static uint64_t size_of(const char *text)
{
	uint64_t size;

	return parse_size(text, 1, &size) ? size : UINT64_MAX;
}

int value_order(const char *a, const char *b)
{
	const uint64_t left = size_of(a), right = size_of(b);

	return left == right ? strcmp(a, b) : left < right ? -1 : 1;
}

static int by_value(const void *left, const void *right)
{
	return value_order(*(const char *const *)left, *(const char *const *)right);
}

/* The count if it is not there. */
static size_t index_of(const struct words *names, const char *name)
{
	size_t at = 0;

	while (at < names->count && strcmp(names->at[at], name) != 0)
		at++;
	return at;
}

/* The distinct stops, or else series. */
static struct words names_in(struct frame *frame, bool stops)
{
	struct words names = {0};

	for (size_t i = 0; i < frame->chart.count; i++) {
		const struct item *item = &frame->chart.items[i];
		const char *name = stops ? item->stop : item->series;

		if (names.count < MAX_STOPS)
			add_once(&names, name);
		else
			frame->overflowed |= !has_word(&names, name);
	}
	if (frame->chart.key && names.count)
		qsort((void *)names.at, names.count, sizeof *names.at, by_value);
	return names;
}

double place_of_stop(const struct frame *frame, size_t stop)
{
	return scale_place(&frame->across, (double)(is_logarithmic(&frame->across)
	                                                ? size_of(frame->stops.at[stop])
	                                                : stop));
}

static bool is_power_of_two(const char *stop)
{
	return !(size_of(stop) & (size_of(stop) - 1));
}

/* A name that would overlap the one before is left out whole. */
static void draw_stops(struct page *page, struct frame *frame, double bottom)
{
	const struct words *stops = &frame->stops;
	const double left = frame->across.start, right = frame->across.end,
	             gap = (right - left) / (double)stops->count - 3,
	             room = gap > NAME_WIDTH / 2.0 ? gap : NAME_WIDTH;
	const bool doublings = is_logarithmic(&frame->across) &&
	                       stops->count > FEW_STOPS && is_power_of_two(*stops->at);
	double taken = 0;

	put_line(page, "frame", left, bottom, right, bottom);
	frame->height = bottom;
	for (size_t i = 0; i < stops->count; i++) {
		const double x = place_of_stop(frame, i),
		             half = fmin(text_width(stops->at[i]), room) / 2,
		             middle = fmin(x, page->width - half);

		if (middle - half < taken ||
		    (doublings && !is_power_of_two(stops->at[i])))
			continue;
		put_line(page, "frame", x, bottom, x, bottom + 4);
		const int height = put_text(page, middle, bottom + LINE, room,
		                            "middle faint", stops->at[i]);

		frame->height = fmax(frame->height, bottom + height + 4);
		taken = middle + half + CHAR_WIDTH;
	}
	if (frame->chart.key)
		frame->height +=
		    put_text(page, (left + right) / 2, frame->height + LINE - 4, WIDE,
		             "middle",
		             kept("%s%s", frame->chart.key, scale_note(&frame->across))) +
		    4;
}

/* The stops are spaced evenly. False if there is nothing to draw, or no room. */
static bool begin_frame(struct page *page, struct frame *frame, int width, double left)
{
	if (frame->chart.count < 2 ||
	    frame->chart.values.low > frame->chart.values.high ||
	    !begin_figure(page, width, frame->chart.title)) {
		free(frame->chart.items);
		return false;
	}
	frame->stops = names_in(frame, true);
	frame->across = (struct scale){left, width - RIGHT_MARGIN, -0.5,
	                               (double)frame->stops.count - 0.5};
	/* A narrower scale would make a cliff of noise. */
	scale_widen(&frame->chart.values, 1.5);
	return true;
}

static void end_frame(struct page *page, const struct frame *frame, double height)
{
	end_picture(page, height);
	if (frame->overflowed)
		put_paragraph(page, "faint",
		              kept("Only %d points of an axis are drawn.", MAX_STOPS));
	free(frame->chart.items);
}

bool begin_dots(struct page *page, struct frame *frame, int width)
{
	struct chart *chart = &frame->chart;

	if (!begin_frame(page, frame, width, LEFT))
		return false;
	const uint64_t least = size_of(*frame->stops.at),
	               most = size_of(frame->stops.at[frame->stops.count - 1]);
	const struct item *last = NULL;
	double last_x = 0;

	/* Words, and numbers that include 0, cannot go on a logarithmic axis. */
	if (chart->key && least && most < UINT64_MAX) {
		frame->across.low = (double)least;
		frame->across.high = (double)most;
		scale_widen(&frame->across, 1.1);
	}
	chart->values.start = BOTTOM;
	chart->values.end = TOP;
	draw_grid(page, chart, LEFT, frame->across.end, false);
	draw_stops(page, frame, BOTTOM);
	for (const struct item *item = chart->items; item < chart->items + chart->count;
	     item++) {
		const size_t stop = index_of(&frame->stops, item->stop);

		if (item->figure.kind == NO_VALUE || stop == frame->stops.count)
			continue;
		const double x = place_of_stop(frame, stop);

		begin_item(page, chart, item, x, false);
		if (chart->key && last && last->look == item->look)
			put_line(page, "line", last_x,
			         scale_place(&chart->values, last->figure.median), x,
			         scale_place(&chart->values, item->figure.median));
		put(page, "</g>\n");
		last = item;
		last_x = x;
	}
	return true;
}

void end_dots(struct page *page, const struct frame *frame)
{
	const struct item *items = frame->chart.items;
	double y = frame->height;

	/* The key to the lines. */
	for (size_t i = 0; items->series && i < frame->chart.count; i++) {
		if (i && items[i].look == items[i - 1].look)
			continue;
		begin_group(page, items[i].look, NULL);
		put_line(page, "line", LEFT - 30, y + 8, LEFT - 6, y + 8);
		put_marker(page, items[i].look, LEFT - 18, y + 8, false);
		y += put_text(page, LEFT, y + 12, page->width - LEFT, "key",
		              items[i].series);
		put(page, "</g>");
	}
	end_frame(page, frame, y);
}

void put_flag(struct page *page, struct frame *frame, double x, bool lower,
              const char *class, const char *text)
{
	const double half = text_width(text) / 2, first = frame->flagged[lower] + half;
	const double middle = fmin(fmax(x, first), page->width - half);

	put_line(page, class, x, TOP, x, BOTTOM);
	/* Farther to the right, it would seem to belong to something else. */
	if (middle < first || middle - half > x + CHAR_WIDTH)
		return;
	put_text(page, middle, LINE * (1 + lower) - 1, WIDE, "middle", text);
	frame->flagged[lower] = middle + half + CHAR_WIDTH;
}

void draw_cells(struct page *page, struct frame frame, const char *series_key)
{
	const struct words rows = names_in(&frame, false);
	const struct chart *chart = &frame.chart;
	const struct unit unit = unit_for(chart->unit, chart->values.low);
	const char *key =
	    kept("The shade deepens from %s to %s %s%s. An empty cell has no value.",
	         number_text(chart->values.low / unit.size).s,
	         number_text(chart->values.high / unit.size).s, unit.name,
	         scale_note(&chart->values));
	const double height = fmin(TALLEST_CELL, TALLEST_MAP / (double)rows.count);
	double left = text_width(series_key);

	for (size_t i = 0; i < rows.count; i++)
		left = fmax(left, text_width(rows.at[i]));
	if (!begin_frame(page, &frame, NARROW, left + 6))
		return;
	const double width =
	    (frame.across.end - frame.across.start) / (double)frame.stops.count;

	put_text(page, left, TOP - 4, WIDE, "end", series_key);
	for (size_t i = 0; i < rows.count; i += (size_t)ceil(LINE / height))
		put_text(page, left, TOP + height * ((double)i + 0.5) + 4, WIDE,
		         "end faint", rows.at[i]);
	draw_stops(page, &frame, TOP + height * (double)rows.count);
	for (const struct item *item = chart->items; item < chart->items + chart->count;
	     item++) {
		const size_t stop = index_of(&frame.stops, item->stop),
		             row = index_of(&rows, item->series);
		const double x = place_of_stop(&frame, stop),
		             y = TOP + height * (double)row;
		const struct estimate *figure = &item->figure;

		if (stop == frame.stops.count || row == rows.count)
			continue;
		begin_group(page, 0,
		            chart->count > MAX_TOOLTIPS
		                ? NULL
		                : kept("%s: %s", item->tooltip,
		                       estimate_text(figure, chart->unit)));
		put(page,
		    "<rect class=\"cell\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" "
		    "height=\"%.1f\" opacity=\"%.2f\"/>",
		    x - width / 2, y, width, height,
		    0.08 + 0.85 * scale_place(&chart->values, figure->median));
		if (width >= NUMBER_WIDTH && height >= LINE)
			put_text(page, x, y + height / 2 + 4, WIDE, "middle",
			         kept("%s%s%s", figure->marks & MARK_BOUND ? "<" : "",
			              number_text(figure->median / unit.size).s,
			              figure->spread > UNSTEADY_SPREAD ||
			                      figure->marks & ~MARK_BOUND
			                  ? "!"
			                  : ""));
		put(page, "</g>\n");
	}
	end_frame(page, &frame, frame.height);
	put_paragraph(
	    page, "faint",
	    kept("%s ! marks a spread over 10%%, or a busy or paging machine.", key));
}
