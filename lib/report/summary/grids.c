/* Sweeps: metrics whose names differ only in one or two keys. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "report/mail.h"
#include "report/summary/parts.h"
#include "report/systems.h"
#include "results/read.h"

#define FEWEST_CURVE_POINTS 8

struct point {
	uint32_t metric, grid;
	struct short_text down, across; /* "size=4k"; across is "" with one axis */
};

/* Moves "/KEY=VALUE" out of name. */
static bool take_key(char *name, const char *key, size_t key_length,
                     struct short_text *pair)
{
	for (char *at = strchr(name, '/'); at; at = strchr(at + 1, '/')) {
		const size_t length = strcspn(at + 1, "/");

		if (strncmp(at + 1, key, key_length) != 0 || at[1 + key_length] != '=' ||
		    length >= sizeof pair->s)
			continue;
		snprintf(pair->s, sizeof pair->s, "%.*s", (int)length, at + 1);
		memmove(at, at + 1 + length, strlen(at + 1 + length) + 1);
		return true;
	}
	return false;
}

/* Splits the metric's name into its grid's and its place there. */
static bool locate(const struct metric *metric, char stem[MAX_NAME + 1],
                   struct point *point)
{
	const char *comma = strchr(metric->axes, ','),
	           *last = comma ? comma + 1 : metric->axes;

	snprintf(stem, MAX_NAME + 1, "%s", metric->name);
	return *last && take_key(stem, last, strlen(last), &point->down) &&
	       (!comma || take_key(stem, metric->axes, (size_t)(comma - metric->axes),
	                           &point->across));
}

/* Sizes and counts rise; words follow them. */
static int by_pair(const void *left, const void *right)
{
	const char *pairs[] = {left, right};
	uint64_t sizes[2];

	for (size_t i = 0; i < 2; i++)
		if (!*pairs[i] || !parse_size(strchr(pairs[i], '=') + 1, 1, &sizes[i]))
			sizes[i] = UINT64_MAX;
	if (sizes[0] != sizes[1])
		return sizes[0] < sizes[1] ? -1 : 1;
	return strcmp(pairs[0], pairs[1]);
}

static int by_place(const void *left, const void *right)
{
	const struct point *a = left, *b = right;

	if (a->grid != b->grid)
		return a->grid < b->grid ? -1 : 1;
	return by_pair(a->down.s, b->down.s);
}

static const char *title_of(const struct results *results, const struct point *point)
{
	const struct metric *metric = &results->metrics[point->metric];
	char stem[MAX_NAME + 1];

	locate(metric, stem, &(struct point){0});
	return kept("%s: %s%s", metric->section, *metric->title ? metric->title : stem,
	            distinction(results, metric));
}

/* Times at many sizes are worth a picture. */
static void draw_list(const struct summary *summary, const struct point *points,
                      size_t count)
{
	struct curve_point *curve = allocate(count, sizeof *curve);
	size_t found = 0;

	for (size_t i = 0; i < count; i++) {
		curve[found].metric = points[i].metric;
		found += starts_with(points[i].down.s, "size=") &&
		         parse_size(points[i].down.s + strlen("size="), 1,
		                    &curve[found].size) &&
		         curve[found].size;
	}
	if (found >= FEWEST_CURVE_POINTS &&
	    !strcmp(summary->results->metrics[points->metric].unit, "ns"))
		print_curve(summary, curve, found);
	free(curve);
}

/* One axis leaves the columns to the configurations. */
static void print_list(struct summary *summary, const struct point *points, size_t count)
{
	const struct results *results = summary->results;
	const char *title = kept("%s%s", title_of(results, points),
	                         direction_text(results->metrics[points->metric].better));

	for (uint32_t first = 0; first < results->config_count;
	     first += SUMMARY_COLUMNS) {
		struct table table = config_table(summary, first);

		table.title = title;
		for (size_t i = 0; i < count; i++)
			add_metric_row(summary, &table, first, points[i].metric,
			               points[i].down.s);
		table_print(&table);
	}
	draw_list(summary, points, count);
}

/* Two axes need a table for each configuration. */
static void print_grid(struct summary *summary, const struct point *points, size_t count,
                       uint32_t config)
{
	const struct results *results = summary->results;
	struct short_text *heads = allocate(count, sizeof *heads);
	struct place *places = allocate(count, sizeof *places);
	struct dictionary columns = {0};
	struct table table = {
	    .title = kept("%s%s%s%s", title_of(results, points),
	                  results->config_count > 1 ? ", in " : "",
	                  results->config_count > 1
	                      ? config_head(results, config, summary->numbered)
	                      : "",
	                  direction_text(results->metrics[points->metric].better))};

	for (size_t i = 0; i < count; i++)
		heads[i] = points[i].across;
	qsort(heads, count, sizeof *heads, by_pair);
	for (size_t i = 0; i < count; i++)
		dictionary_add(&columns, heads[i].s);
	for (uint32_t c = 0; c < columns.count; c++)
		add_figure_column(&table, columns.words[c]);
	for (const struct point *row = points, *at = row; row < points + count;
	     row = at) {
		for (uint32_t c = 0; c < columns.count; c++)
			places[c] = (struct place){NOT_FOUND, config};
		for (; at < points + count && !strcmp(at->down.s, row->down.s); at++)
			places[dictionary_find(&columns, at->across.s)].metric =
			    at->metric;
		add_figures(summary, &table, row->down.s, places, columns.count);
	}
	table_print(&table);
	dictionary_free(&columns);
	free(places);
	free(heads);
}

/* All that has axes, sorted by grid. The caller frees it. */
static struct point *find_points(const struct results *results, size_t *count)
{
	struct point *points = allocate(results->order_count, sizeof *points);
	struct dictionary grids = {0};

	*count = 0;
	for (uint32_t i = 0; i < results->order_count; i++) {
		const struct metric *metric = &results->metrics[results->order[i]];
		struct point point = {.metric = results->order[i]};
		char key[2 * MAX_NAME];

		if (!locate(metric, key, &point))
			continue;
		append(key, sizeof key, " %.100s %.100s", metric->axes, metric->unit);
		point.grid = dictionary_add(&grids, key);
		points[(*count)++] = point;
	}
	qsort(points, *count, sizeof *points, by_place);
	dictionary_free(&grids);
	return points;
}

void find_grids(struct summary *summary)
{
	size_t count;
	struct point *points = find_points(summary->results, &count);

	for (size_t i = 1; i < count; i++)
		if (points[i].grid == points[i - 1].grid)
			summary->in_grid[points[i].metric] =
			    summary->in_grid[points[i - 1].metric] = true;
	free(points);
}

void print_grids(struct summary *summary)
{
	const struct results *results = summary->results;
	size_t found, count = 0;
	struct point *points = find_points(results, &found);

	for (size_t i = 0; i < found; i++)
		if (summary->in_grid[points[i].metric] &&
		    !sits_beside(summary, &results->metrics[points[i].metric]))
			points[count++] = points[i];
	for (size_t start = 0, end = 0; start < count; start = end) {
		while (end < count && points[end].grid == points[start].grid)
			end++;
		if (!*points[start].across.s)
			print_list(summary, points + start, end - start);
		for (uint32_t c = 0; *points[start].across.s && c < results->config_count;
		     c++)
			print_grid(summary, points + start, end - start, c);
	}
	free(points);
}
