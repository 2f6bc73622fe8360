/* Sweeps: metrics whose names differ only in one or two keys. */
#include <stdlib.h>
#include <string.h>

#include "report/mail.h"
#include "report/summary/parts.h"

static int by_place(const void *left, const void *right)
{
	const struct point *a = left, *b = right;

	if (a->grid != b->grid)
		return a->grid < b->grid ? -1 : 1;
	return by_size_in(&a->down, &b->down);
}

void find_grids(struct summary *summary)
{
	const struct results *results = summary->results;
	struct point *points = lasting(results->order_count, sizeof *points);
	struct dictionary grids = {0};
	size_t count = 0;

	for (uint32_t i = 0; i < results->order_count; i++) {
		const struct metric *metric = &results->metrics[results->order[i]];
		const char *comma = strchr(metric->axes, ',');
		const char *stem = metric->name,
		           *down_key = comma ? comma + 1 : metric->axes,
		           *across_key = comma ? up_to(metric->axes, ",") : "";
		const char *down = take_key(&stem, down_key),
		           *across = take_key(&stem, across_key);

		if (*metric->axes && *down && (*across || !comma))
			points[count++] = (struct point){
			    results->order[i],
			    dictionary_add(&grids, kept("%s %s %s", stem, metric->axes,
			                                metric->unit)),
			    kept("%s: %s%s", metric->section,
			         *metric->title ? metric->title : stem,
			         distinction(results, metric)),
			    kept("%s=%s", down_key, down),
			    comma ? kept("%s=%s", across_key, across) : ""};
	}
	dictionary_free(&grids);
	qsort(points, count, sizeof *points, by_place);
	for (size_t i = 1; i < count; i++)
		if (points[i].grid == points[i - 1].grid)
			summary->rows[points[i].metric].in_grid =
			    summary->rows[points[i - 1].metric].in_grid = true;
	summary->points = points;
	for (size_t i = 0; i < count; i++)
		if (summary->rows[points[i].metric].in_grid &&
		    !sits_beside(summary, &results->metrics[points[i].metric]))
			points[summary->point_count++] = points[i];
}

/* One axis leaves the columns to the configurations. */
static void print_list(struct summary *summary, const struct point *points, size_t count,
                       const char *direction)
{
	for (uint32_t first = 0; first < summary->results->config_count;
	     first += SUMMARY_COLUMNS) {
		struct table table = config_table(summary, first);

		table.title = kept("%s%s", points->title, direction);
		for (size_t i = 0; i < count; i++)
			add_metric_row(summary, &table, first, points[i].metric,
			               points[i].down);
		table_print(&table);
	}
	print_curve(summary, points, count);
}

/* Returns how many of the points are in this row, which is that of the first. */
static size_t add_grid_row(struct summary *summary, struct table *table,
                           const struct point *points, size_t count, struct words heads,
                           uint32_t config)
{
	struct place places[SUMMARY_COLUMNS];
	size_t end = 0;

	for (size_t c = 0; c < heads.count; c++) {
		places[c] = (struct place){NOT_FOUND, config};
		for (end = 0; end < count && !strcmp(points[end].down, points->down);
		     end++)
			if (!strcmp(points[end].across, heads.at[c]))
				places[c].metric = points[end].metric;
	}
	add_figures(summary, table, points->down, places, heads.count);
	return end;
}

/* Two axes need a table for each configuration. */
static void print_grid(struct summary *summary, const struct point *points, size_t count,
                       uint32_t config, const char *direction)
{
	const char *title =
	    summary->results->config_count > 1
	        ? kept("%s, in %s%s", points->title, summary->heads[config], direction)
	        : kept("%s%s", points->title, direction);
	struct words heads = {0};

	for (size_t i = 0; i < count; i++)
		add_once(&heads, points[i].across);
	qsort((void *)heads.at, heads.count, sizeof *heads.at, by_size_in);
	for (size_t first = 0; first < heads.count; first += SUMMARY_COLUMNS) {
		const struct words few = {
		    heads.at + first,
		    .count = min_u64(heads.count - first, SUMMARY_COLUMNS)};
		struct table table = {.title = title};

		for (size_t c = 0; c < few.count; c++)
			add_figure_column(&table, few.at[c]);
		for (size_t at = 0; at < count;)
			at += add_grid_row(summary, &table, points + at, count - at, few,
			                   config);
		table_print(&table);
	}
}

void print_grids(struct summary *summary)
{
	const struct results *results = summary->results;

	for (size_t start = 0, end = 0; start < summary->point_count; start = end) {
		const size_t mark = lasting_mark();
		const struct point *points = &summary->points[start];
		const char *direction =
		    direction_text(results->metrics[points->metric].better);

		while (end < summary->point_count &&
		       summary->points[end].grid == points->grid)
			end++;
		if (!*points->across)
			print_list(summary, points, end - start, direction);
		for (uint32_t c = 0; *points->across && c < results->config_count; c++)
			print_grid(summary, points, end - start, c, direction);
		free_lasting_since(mark);
	}
}
