/*
 * There is one kind of chart: figures at named stops. frame.h draws it as dots or as
 * cells, with the stops across, and changes.c as bars, with the stops downwards.
 */
#ifndef REPORT_PLOT_CHART_H
#define REPORT_PLOT_CHART_H

#include "report/plot/page.h"
#include "report/plot/scale.h"

struct item {
	const char *stop;
	struct estimate figure;
	unsigned look;
	const char *series;  /* its line, its row of cells, or the heading over its bar */
	const char *tooltip; /* NULL gives its figure */
	const char *below, *text; /* a bar's fainter second name, and its figure */
};

struct chart {
	const char *title;
	const char *unit; /* a base unit; NULL for ratios, which are shown as changes */
	const char
	    *key; /* what the stops are values of; without it they keep their order */
	struct scale values;
	struct item *items;
	size_t count;
};

struct chart chart_of(const char *title, const char *unit, enum better better);
void add_item(struct chart *chart, struct item item);

/* Its marker and interval, at this place along the stops. The caller ends its group. */
void begin_item(struct page *page, const struct chart *chart, const struct item *item,
                double place, bool downwards);

/* The values' grid, with lines from one place along the stops to another. */
void draw_grid(struct page *page, const struct chart *chart, double from, double to,
               bool downwards);

/* "1.20 us (range 1.18 to 1.31), busy" */
const char *estimate_text(const struct estimate *estimate, const char *unit);

/* "System calls: null", or the metric's name if it has no label. */
const char *metric_title(const struct metric *metric);

/* "+12% worse" */
const char *judged_text(const struct page *page, const struct change *change);
unsigned verdict_look(enum verdict verdict);

#endif
