/* Metrics placed by the values of one or two keys in their names. */
#ifndef REPORT_PLOT_GRID_H
#define REPORT_PLOT_GRID_H

#include "report/plot/chart.h"

struct point {
	uint32_t metric;
	uint32_t figure, stem;  /* numbered in order of arrival */
	struct short_text x, y; /* "4k"; y is "" with one key */
};

/* Moves "/KEY=VALUE" out of name. */
bool take_key(char *name, const char *key, struct short_text *value);

/* Sizes and counts rise; words follow them. */
int value_order(const char *a, const char *b);

/* Keeps stops sorted and distinct. False if there was no room for a new one. */
bool add_stop(const char *stops[MAX_STOPS], size_t *count, const char *value);

/* The count if it is not there. */
size_t find_stop(const char *const *stops, size_t count, const char *value);

/* A map for each configuration, x downwards and y across, in the same colours. */
void draw_heat_maps(struct page *page, const struct point *points, size_t count,
                    const char *title, const char *x_key, const char *y_key);

#endif
