/* Sweeps and scaling: which metrics make a line, and which lines share a chart. */
#include "report/plot/grid.h"

#include <stdlib.h>
#include <string.h>

#include "results/read.h"

#define ONE_COPY ", 1 copy"

/* Points that differ only in x. */
struct curve {
	const struct point *points;
	size_t count;
};

/* Moves "/KEY=VALUE" out of name. */
static bool take_key(char *name, const char *key, struct short_text *value)
{
	char pattern[sizeof value->s + 2];
	const int skip = snprintf(pattern, sizeof pattern, "/%s=", key);
	char *at = strstr(name, pattern);
	const size_t length = at ? strcspn(at + skip, "/") : 0;

	if (!length || length >= sizeof value->s)
		return false;
	snprintf(value->s, sizeof value->s, "%.*s", (int)length, at + skip);
	memmove(at, at + skip + length, strlen(at + skip + length) + 1);
	return true;
}

static bool split_name(const char *name, const char *axes, struct point *point,
                       char stem[MAX_NAME + 1])
{
	/* These grids read better as maps than as lines. */
	*point = (struct point){.mapped = !strcmp(axes, "from,to") ||
	                                  !strcmp(axes, "size,reclen")};
	snprintf(stem, MAX_NAME + 1, "%s", name);
	return sscanf(axes, "%31[^,],%31s", point->x_key.s, point->y_key.s) > 0 &&
	       take_key(stem, point->x_key.s, &point->x) &&
	       (!*point->y_key.s || take_key(stem, point->y_key.s, &point->y));
}

static bool locate(const struct metric *metric, bool scaling, struct point *point,
                   char stem[MAX_NAME + 1])
{
	if (metric->role == ROLE_BESIDE || metric->role == ROLE_CONTROL)
		return false;
	if (scaling || metric->described)
		return split_name(metric->name, scaling ? "copies" : metric->axes, point,
		                  stem);
	/* A plain table names no axes. */
	return split_name(metric->name, "from,to", point, stem) ||
	       split_name(metric->name, "size,reclen", point, stem) ||
	       split_name(metric->name, "size", point, stem);
}

/* The same for all metrics that may share a chart. */
static struct text figure_name(const struct metric *metric, const struct point *point)
{
	const char *stat = strstr(point->stem, "/stat=");
	struct text name = {""};

	/* A plain table has no sections, so its probes stand in for them. */
	append(name.s, sizeof name.s, "%p %p %d %s,%s %s %.*s",
	       (const void *)metric->section, (const void *)metric->unit,
	       (int)metric->better, point->x_key.s, point->y_key.s,
	       *point->y.s ? point->stem
	       : stat      ? stat
	                   : "",
	       metric->described ? 0 : (int)strcspn(point->stem, "/"), point->stem);
	return name;
}

static int by_place(const void *left, const void *right)
{
	const struct point *a = left, *b = right;

	if (a->figure != b->figure)
		return a->figure < b->figure ? -1 : 1;
	if (a->family != b->family)
		return a->family < b->family ? -1 : 1;
	const int order = value_order(a->y.s, b->y.s);

	return order ? order : value_order(a->x.s, b->x.s);
}

/* Adds what the metrics of a grid or a curve have in common, in words if possible. */
static void add_name(const struct page *page, const struct point *point,
                     struct text *name)
{
	const struct metric *metric = &page->results->metrics[point->metric];
	const bool scaling = !strcmp(point->x_key.s, "copies");
	const char *one = strstr(metric->label, ONE_COPY);

	if (scaling && one)
		append(name->s, sizeof name->s, "%.*s%s", (int)(one - metric->label),
		       metric->label, one + strlen(ONE_COPY));
	else
		append(name->s, sizeof name->s, "%s",
		       *metric->title && !scaling ? metric->title : point->stem);
}

static struct text title_of(const struct page *page, const struct point *point,
                            bool named)
{
	struct text title = {""};

	append(title.s, sizeof title.s, "%s%s",
	       !strcmp(point->x_key.s, "copies")
	           ? "Scaling"
	           : page->results->metrics[point->metric].section,
	       named ? ": " : "");
	if (named)
		add_name(page, point, &title);
	return title;
}

/* Adds no line if the configuration has none of the curve. */
static void add_line(const struct page *page, struct chart *chart, struct curve curve,
                     uint32_t config, unsigned look)
{
	struct line *line = &chart->lines[chart->line_count];
	const struct point *first = curve.points;
	bool any = false;

	for (const struct point *point = first; point < first + curve.count; point++) {
		const struct series series =
		    results_series(page->results, point->metric, config);
		const size_t stop = find_stop(&chart->axis, point->x.s);

		if (series.count && stop < chart->axis.count) {
			line->dots[stop] = estimate_of(series);
			any = true;
		}
	}
	if (!any)
		return;
	chart->line_count++;
	line->look = look;
	if (page->config_count > 1)
		append(line->name.s, TEXT_BYTES, "%s",
		       page->results->configs[config].name);
	else if (*first->y.s)
		append(line->name.s, TEXT_BYTES, "%s=%s", first->y_key.s, first->y.s);
	else
		add_name(page, first, &line->name);
}

/* Several curves of one configuration, or one curve of several. */
static void draw_curves(struct page *page, const struct curve *curves, size_t count)
{
	const struct point *first = curves->points;
	const bool side_by_side = page->config_count > 1;
	struct chart *chart = allocate(1, sizeof *chart);
	struct text title = title_of(page, first, side_by_side || *first->y.s);

	if (side_by_side && *first->y.s)
		append(title.s, sizeof title.s, ", %s=%s", first->y_key.s, first->y.s);
	append(title.s, sizeof title.s, ", by %s", first->x_key.s);
	chart->metric = &page->results->metrics[first->metric];
	chart->axis.key = first->x_key.s;
	for (size_t c = 0; c < count; c++)
		for (size_t i = 0; i < curves[c].count; i++)
			add_stop(&chart->axis, curves[c].points[i].x.s);
	for (unsigned c = 0; c < count; c++)
		for (unsigned i = 0; i < page->config_count; i++)
			add_line(page, chart, curves[c], page->configs[i], c + i);
	if (chart->line_count && begin_chart(page, chart, NARROW, title.s))
		end_with_caches(page, chart);
	free(chart);
}

/* Shares the curves out evenly, among as few charts as can hold them. */
static void draw_lines(struct page *page, const struct point *points, size_t count)
{
	const size_t room = page->config_count > 1 ? 1 : LOOKS;
	struct curve *curves = NULL;
	size_t left = 0;

	for (size_t start = 0, end = 0; start < count; start = end) {
		while (end < count && points[end].family == points[start].family &&
		       !strcmp(points[end].y.s, points[start].y.s))
			end++;
		if (end - start > 1)
			*PUSH(curves, left) = (struct curve){points + start, end - start};
	}
	for (const struct curve *next = curves; left;) {
		const size_t share = left / ((left + room - 1) / room);

		draw_curves(page, next, share);
		next += share;
		left -= share;
	}
	free(curves);
}

static void draw_all(struct page *page, bool scaling)
{
	const struct results *results = page->results;
	struct point *points = allocate(results->order_count, sizeof *points);
	struct dictionary figures = {0}, stems = {0};
	size_t count = 0;

	for (uint32_t i = 0; i < results->order_count; i++) {
		const struct metric *metric = &results->metrics[results->order[i]];
		struct point *point = &points[count];
		char stem[MAX_NAME + 1];

		if (!locate(metric, scaling, point, stem))
			continue;
		point->metric = results->order[i];
		point->family = dictionary_add(&stems, stem);
		point->stem = stems.words[point->family];
		point->figure = dictionary_add(&figures, figure_name(metric, point).s);
		count++;
	}
	qsort(points, count, sizeof *points, by_place);
	for (size_t start = 0, end = 0; start < count; start = end) {
		const struct point *first = &points[start];

		while (end < count && points[end].figure == first->figure)
			end++;
		if (first->mapped)
			draw_heat_maps(page, first, end - start,
			               title_of(page, first, true));
		else
			draw_lines(page, first, end - start);
	}
	dictionary_free(&figures);
	dictionary_free(&stems);
	free(points);
}

void plot_sweeps(struct page *page)
{
	page->heading = "Sweeps";
	draw_all(page, false);
}

void plot_scaling(struct page *page)
{
	page->heading = "Scaling";
	draw_all(page, true);
}
