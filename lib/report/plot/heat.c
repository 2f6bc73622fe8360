/* A grid of medians as coloured cells. */
#include <math.h>

#include "report/mail.h"
#include "report/plot/grid.h"

enum { TOP = 38, KEY_STEPS = 40, KEY_STEP = 6, MAX_TOOLTIPS = 1024, NUMBER_WIDTH = 44 };

struct map {
	const struct point *points;
	size_t count;
	struct axis rows, columns;
	double left, cell_width, cell_height;
	struct scale shade; /* from 0 to 1 */
	struct unit unit;
	bool has_numbers;
};

/* From dark blue through green to yellow, so lightness alone tells the order. */
static unsigned colour(double shade)
{
	static const double stops[][3] = {{60, 40, 120},
	                                  {50, 100, 150},
	                                  {35, 150, 140},
	                                  {110, 200, 95},
	                                  {250, 230, 60}};
	const double place = shade * 4;
	const size_t below = (size_t)fmin(place, 3);
	const double share = place - (double)below;
	unsigned rgb = 0;

	for (size_t i = 0; i < 3; i++)
		rgb = rgb << 8 | (unsigned)(stops[below][i] * (1 - share) +
		                            stops[below + 1][i] * share);
	return rgb;
}

static void draw_edges(struct page *page, const struct map *map)
{
	const size_t row_stride = (size_t)ceil(14 / map->cell_height);
	const size_t column_stride =
	    (size_t)ceil((map->columns.widest + 4) / map->cell_width);

	put_label(page, map->left - 6, TOP - 8, "end", map->rows.key);
	put_label(page, map->left + map->cell_width * (double)map->columns.count / 2, 14,
	          "middle", map->columns.key);
	for (size_t i = 0; i < map->rows.count; i += row_stride)
		put_label(page, map->left - 6,
		          TOP + map->cell_height * ((double)i + 0.5) + 4, "end faint",
		          map->rows.stops[i]);
	for (size_t i = 0; i < map->columns.count; i += column_stride)
		put_label(page, map->left + map->cell_width * ((double)i + 0.5), TOP - 8,
		          "middle faint", map->columns.stops[i]);
}

static void draw_cell(struct page *page, const struct map *map, const struct point *point,
                      struct estimate estimate)
{
	const size_t row = find_stop(&map->rows, point->x.s);
	const size_t column = find_stop(&map->columns, point->y.s);
	const double x = map->left + map->cell_width * (double)column;
	const double y = TOP + map->cell_height * (double)row;
	const double shade = scale_place(&map->shade, estimate.median);
	const bool unsteady =
	    estimate.spread > UNSTEADY_SPREAD || estimate.marks & ~MARK_BOUND;

	if (estimate.kind == NO_VALUE || row == map->rows.count ||
	    column == map->columns.count)
		return;
	put(page, "<g>");
	if (map->count <= MAX_TOOLTIPS)
		put_tooltip(page, "%s: %s", page->results->metrics[point->metric].name,
		            estimate_text(&estimate, map->unit.base).s);
	put(page, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" fill=\"#%06x\"/>",
	    x, y, map->cell_width, map->cell_height, colour(shade));
	if (map->has_numbers)
		put(page, "<text x=\"%g\" y=\"%g\" class=\"middle on-%s\">%s%s%s</text>",
		    x + map->cell_width / 2, y + map->cell_height / 2 + 4,
		    shade < 0.42 ? "dark" : "light",
		    estimate.marks & MARK_BOUND ? "&#60;" : "",
		    number_text(estimate.median / map->unit.size).s, unsteady ? "!" : "");
	put(page, "</g>\n");
}

static void draw_key(struct page *page, const struct map *map, double y)
{
	const double right = map->left + KEY_STEPS * KEY_STEP;

	for (int i = 0; i < KEY_STEPS; i++)
		put(page,
		    "<rect x=\"%g\" y=\"%g\" width=\"%d\" height=\"12\" fill=\"#%06x\"/>",
		    map->left + i * KEY_STEP, y, KEY_STEP, colour((i + 0.5) / KEY_STEPS));
	put_label(page, map->left, y + 26, "start faint",
	          number_text(map->shade.low / map->unit.size).s);
	put_label(page, right, y + 26, "end faint",
	          number_text(map->shade.high / map->unit.size).s);
	put_wrapped(page, right + 10, y + 10, NARROW - right - 10, "start",
	            axis_title(map->unit.name, &map->shade).s);
}

static void draw_map(struct page *page, const struct map *map, struct text title,
                     uint32_t config)
{
	const struct results *results = page->results;
	const double bottom = TOP + map->cell_height * (double)map->rows.count;

	if (page->config_count > 1)
		append(title.s, sizeof title.s, ", in %s", results->configs[config].name);
	if (!begin_figure(page, NARROW, title.s,
	                  results->metrics[map->points->metric].better))
		return;
	draw_edges(page, map);
	put(page, "<g class=\"cells\">\n");
	for (size_t i = 0; i < map->count; i++)
		draw_cell(
		    page, map, &map->points[i],
		    estimate_of(results_series(results, map->points[i].metric, config)));
	draw_key(page, map, bottom + 14);
	put(page, "</g>");
	end_picture(page, bottom + 46);
	put_paragraph(page, "faint", "An empty cell has no value.%s",
	              map->has_numbers
	                  ? " ! marks a spread over 10%, or a busy or paging machine."
	                  : "");
	if (map->rows.overflowed || map->columns.overflowed)
		put_paragraph(page, "faint", "Only %d rows and columns are drawn.",
		              MAX_STOPS);
}

void draw_heat_maps(struct page *page, const struct point *points, size_t count,
                    struct text title)
{
	struct map map = {points, count, .rows.key = points->x_key.s,
	                  .columns.key = points->y_key.s, .shade = empty_scale(0, 1)};
	bool measured[LOOKS] = {false};

	for (size_t i = 0; i < count; i++) {
		add_stop(&map.rows, points[i].x.s);
		add_stop(&map.columns, points[i].y.s);
		for (uint32_t c = 0; c < page->config_count; c++) {
			const struct series series = results_series(
			    page->results, points[i].metric, page->configs[c]);

			if (series.count)
				scale_include(&map.shade, estimate_of(series).median);
			measured[c] |= series.count > 0;
		}
	}
	if (count < 2 || map.shade.low > map.shade.high)
		return;
	scale_widen(&map.shade, 1.5);
	map.unit = unit_for(page->results->metrics[points->metric].unit, map.shade.low);
	map.left = ceil(fmax(map.rows.widest, text_width(map.rows.key))) + 10;
	/* In quarters of a pixel, which keeps the file small. */
	const double side = 4 * (NARROW - map.left - map.columns.widest / 2);

	map.cell_width = fmin(floor(side / (double)map.columns.count) / 4, 96);
	map.cell_height = fmin(floor(side / (double)map.rows.count) / 4, 30);
	map.has_numbers = map.cell_width >= NUMBER_WIDTH && map.cell_height >= 14;
	for (uint32_t c = 0; c < page->config_count; c++)
		if (measured[c])
			draw_map(page, &map, title, page->configs[c]);
}
