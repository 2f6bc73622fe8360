/* Metrics placed by the values of one or two keys in their names. */
#ifndef REPORT_PLOT_GRID_H
#define REPORT_PLOT_GRID_H

#include "report/plot/chart.h"

struct point {
	uint32_t metric;
	uint32_t figure, family;              /* numbered in order of arrival */
	const char *stem;                     /* its name without the keys */
	struct short_text x_key, y_key, x, y; /* "size", "4k"; y is "" with one key */
	bool mapped;                          /* it is a cell of a heat map */
};

/* A map for each configuration, x downwards and y across, in the same colours. */
void draw_heat_maps(struct page *page, const struct point *points, size_t count,
                    struct text title);

/* Marks the caches on a chart by size, if they explain it, and ends the chart. */
void end_with_caches(struct page *page, struct chart *chart);

#endif
