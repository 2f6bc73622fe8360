/* Sweeps and scaling: which metrics make a line, and which lines share a chart. */
#include <stdlib.h>
#include <string.h>

#include "report/plot/figures.h"
#include "report/plot/frame.h"

#define ONE_COPY ", 1 copy"

/* A metric in one configuration, placed by the values of one or two keys in its name. */
struct sweep_point {
	const struct metric *metric;
	char *stem;                        /* its name without the keys */
	const char *x_key, *y_key, *x, *y; /* "size", "4k"; y is "" with one key */
	bool mapped;                       /* it is a cell of a heat map */
	uint32_t chart, side, family;      /* of one stem; numbered in order of arrival */
	struct estimate figure;
};

/* Moves "/KEY=VALUE" out of name, and gives the value, or "". */
static const char *take_key(char *name, const char *key)
{
	char *at = strstr(name, kept("/%s=", key));
	const char *value = at ? up_to(at + strlen(key) + 2, "/") : "";

	if (at)
		memmove(at, at + 1 + strcspn(at + 1, "/"),
		        strlen(at + 1 + strcspn(at + 1, "/")) + 1);
	return value;
}

static bool split_name(struct sweep_point *point, const char *axes)
{
	const char *comma = strchr(axes, ',');

	point->stem = kept("%s", point->metric->name);
	point->x_key = up_to(axes, ",");
	point->y_key = comma ? comma + 1 : "";
	point->x = take_key(point->stem, point->x_key);
	point->y = take_key(point->stem, point->y_key);
	/* These grids read better as maps than as lines. */
	point->mapped = !strcmp(axes, "from,to") || !strcmp(axes, "size,reclen");
	return *point->x && (!comma || *point->y);
}

static bool locate(struct sweep_point *point, bool scaling)
{
	const struct metric *metric = point->metric;

	if (metric->role == ROLE_BESIDE || metric->role == ROLE_CONTROL ||
	    !strchr(metric->name, '='))
		return false;
	if (scaling || metric->described)
		return split_name(point, scaling ? "copies" : metric->axes);
	/* A plain table names no axes. */
	return split_name(point, "from,to") || split_name(point, "size,reclen") ||
	       split_name(point, "size");
}

/* The same for all points that may share a chart. */
static const char *chart_name(const struct page *page, const struct sweep_point *point)
{
	const struct metric *metric = point->metric;
	const char *stat = strstr(point->stem, "/stat=");
	/* A plain table has no sections, so its probes stand in for them. */
	const char *kin =
	    point->mapped            ? kept("%s %u", point->stem, point->side)
	    : page->config_count > 1 ? kept("%s %s", point->stem, point->y)
	    : *point->y              ? point->stem
	                : kept("%s %s", metric->described ? "" : up_to(point->stem, "/"),
	                       stat ? stat : "");

	return kept("%s|%s %d %s,%s %s", metric->section, metric->unit,
	            (int)metric->better, point->x_key, point->y_key, kin);
}

/* 0 for the points of one line. */
static int line_order(const struct sweep_point *a, const struct sweep_point *b)
{
	if (a->chart != b->chart)
		return a->chart < b->chart ? -1 : 1;
	if (a->side != b->side)
		return a->side < b->side ? -1 : 1;
	if (a->family != b->family)
		return a->family < b->family ? -1 : 1;
	return a->mapped ? 0 : value_order(a->y, b->y);
}

static int by_place(const void *left, const void *right)
{
	const struct sweep_point *a = left, *b = right;

	return line_order(a, b) ? line_order(a, b) : value_order(a->x, b->x);
}

/* What the metrics of one stem have in common, in words if possible. */
static const char *family_name(const struct sweep_point *point, bool scaling)
{
	const struct metric *metric = point->metric;
	const char *one = strstr(metric->label, ONE_COPY);

	if (scaling && one)
		return kept("%.*s%s", (int)(one - metric->label), metric->label,
		            one + strlen(ONE_COPY));
	return *metric->title && !scaling ? metric->title : point->stem;
}

static struct frame frame_for(const struct page *page, const struct sweep_point *point,
                              bool scaling)
{
	const bool sides = page->config_count > 1;
	const char *title = scaling ? "Scaling" : point->metric->section;

	if (sides || *point->y)
		title = kept("%s: %s", title, family_name(point, scaling));
	if (sides && point->mapped)
		title = kept("%s, in %s", title,
		             page->results->configs[page->configs[point->side]].name);
	else if (sides && *point->y)
		title = kept("%s, %s=%s", title, point->y_key, point->y);
	title = kept("%s, by %s", title, point->x_key);
	struct frame frame = {
	    .chart = chart_of(title, point->metric->unit, point->metric->better)};

	frame.chart.key = point->x_key;
	return frame;
}

static bool mark_cache(struct page *page, struct frame *frame, const char *name,
                       double bytes, bool found)
{
	const struct unit unit = unit_for("bytes", bytes);
	const bool shown = bytes >= frame->across.low && bytes <= frame->across.high;

	/* The first word is enough: "L2 cache" is "L2". */
	if (shown)
		put_flag(
		    page, frame, scale_place(&frame->across, bytes), found,
		    found ? "found" : "reported",
		    kept("%s %.4g %s", up_to(name, " "), bytes / unit.size, unit.name));
	return shown;
}

/* The sizes at which a curve should step, in the first configuration. */
static bool mark_caches(struct page *page, struct frame *frame,
                        const struct metric *swept)
{
	const struct results *results = page->results;
	const char *reported = config_env(results, 0, "caches");
	const struct words caches = split_words(reported ? reported : "", " ");
	bool any = false;
	uint64_t bytes;

	/* A size that is a further figure of a latency in this section is where it ends.
	 */
	for (uint32_t i = 0; !strcmp(swept->unit, "ns") && i < results->order_count;
	     i++) {
		const struct metric *metric = &results->metrics[results->order[i]];

		if (metric->owner != NOT_FOUND && !strcmp(metric->unit, "bytes") &&
		    !strcmp(metric->section, swept->section))
			any |= mark_cache(
			    page, frame, results->metrics[metric->owner].label,
			    estimate_of(results_series(results, results->order[i], 0))
			        .median,
			    true);
	}
	/* The label of a size that was chosen to suit a level names that level. */
	if (!any && !strstr(swept->label, "(L") && !strstr(swept->label, "(RAM)"))
		return false;
	for (size_t i = 0; i < caches.count; i++)
		any |= parse_size(caches.at[i], 1, &bytes) &&
		       mark_cache(page, frame, kept("L%zu", i + 1), (double)bytes, false);
	return any;
}

/* Draws the chart that begins at this point, of as many lines as fit. Gives its end. */
static const struct sweep_point *draw_lines(struct page *page,
                                            const struct sweep_point *first,
                                            const struct sweep_point *end, bool scaling)
{
	struct frame frame = frame_for(page, first, scaling);
	const struct sweep_point *line = first;

	for (unsigned lines = 0;
	     line < end && line->chart == first->chart && lines < LOOKS;) {
		const bool sides = page->config_count > 1;
		const char *name =
		    sides      ? page->results->configs[page->configs[line->side]].name
		    : *line->y ? kept("%s=%s", line->y_key, line->y)
		               : family_name(line, scaling);
		size_t count = 1;

		while (line + count < end && !line_order(line, line + count))
			count++;
		for (size_t i = 0; count > 1 && i < count; i++)
			add_item(&frame.chart, (struct item){line[i].x, line[i].figure,
			                                     sides ? line->side : lines,
			                                     .series = name});
		lines += count > 1;
		line += count;
	}
	if (!begin_dots(page, &frame, NARROW))
		return line;
	const bool marked = !strcmp(first->x_key, "size") &&
	                    is_logarithmic(&frame.across) &&
	                    mark_caches(page, &frame, first->metric);

	end_dots(page, &frame);
	if (marked)
		put_paragraph(
		    page, "faint",
		    "Dashed caches were found by measuring, and dotted ones are "
		    "reported by the system, both in the first configuration.");
	return line;
}

/* The same for a map. The maps of all configurations share the range of their shades. */
static const struct sweep_point *draw_map(struct page *page,
                                          const struct sweep_point *first,
                                          const struct sweep_point *end,
                                          struct scale shades)
{
	struct frame frame = frame_for(page, first, false);
	const struct sweep_point *cell = first;

	for (; cell < end && cell->chart == first->chart; cell++)
		add_item(&frame.chart,
		         (struct item){cell->x, cell->figure, .series = cell->y,
		                       .tooltip = cell->metric->name});
	frame.chart.values = shades;
	draw_cells(page, frame, first->y_key);
	return cell;
}

void plot_sweeps(struct page *page, bool scaling)
{
	const struct results *results = page->results;
	struct sweep_point *points = NULL;
	struct scale *ranges =
	    lasting(results->order_count, sizeof *ranges); /* by family */
	struct dictionary charts = {0}, stems = {0};
	size_t count = 0;

	for (uint32_t i = 0; i < results->order_count; i++) {
		struct sweep_point point = {.metric =
		                                &results->metrics[results->order[i]]};

		if (!locate(&point, scaling))
			continue;
		if (dictionary_add_new(&stems, point.stem))
			ranges[stems.count - 1] = EMPTY_SCALE;
		point.family = dictionary_find(&stems, point.stem);
		for (; point.side < page->config_count; point.side++) {
			point.figure = estimate_of(results_series(
			    results, results->order[i], page->configs[point.side]));
			if (point.figure.kind == NO_VALUE)
				continue;
			point.chart = dictionary_add(&charts, chart_name(page, &point));
			scale_include(&ranges[point.family], point.figure.median);
			*PUSH(points, count) = point;
		}
	}
	if (count)
		qsort(points, count, sizeof *points, by_place);
	page->heading = scaling ? "Scaling" : "Sweeps";
	for (const struct sweep_point *next = points; count && next < points + count;)
		next = next->mapped
		           ? draw_map(page, next, points + count, ranges[next->family])
		           : draw_lines(page, next, points + count, scaling);
	dictionary_free(&charts);
	dictionary_free(&stems);
	free(points);
}
