/* Named bars, one below another: changes, the figures of sides, or functions. */
#ifndef REPORT_PLOT_BARS_H
#define REPORT_PLOT_BARS_H

#include "report/plot/page.h"

struct bar {
	const char *heading; /* printed above it, if the bar before has another */
	const char *name;
	const char *below;      /* a fainter name under that */
	double length;          /* NAN for none */
	struct interval bounds; /* NAN for none */
	enum verdict verdict;   /* gives its colour */
	bool hollow;
	struct text figure, tooltip;
};

/* Starts as all zeros, for lengths that are drawn from 0. */
struct bars {
	struct bar *at;
	size_t count;
	/* If set, lengths are ratios: drawn from 1 on a log scale, with a band this wide.
	 */
	double threshold;
};

struct bar *add_bar(struct bars *bars, const char *name, double length,
                    enum verdict verdict);

/* Draws the bars, and frees them. False if there are none, or the page is full. */
bool draw_bars(struct page *page, struct bars bars, int width, const char *title,
               enum better better);

#endif
