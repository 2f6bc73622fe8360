/* There is one kind of chart: figures at named stops, as dots, as cells or as bars. */
#ifndef REPORT_PLOT_CHART_H
#define REPORT_PLOT_CHART_H

#include "report/plot/page.h"

#define MAX_STOPS 256

struct item {
	const char *stop;
	struct estimate estimate;
	unsigned look;       /* the dots of one look are one line */
	const char *series;  /* its line, its row of cells, or the heading over its bar */
	const char *tooltip; /* NULL gives its figure */
	const char *below, *text; /* a bar's fainter second name, and its figure */
};

/* Drawing it frees its items. */
struct chart {
	const char *title;
	const char *unit; /* a base unit; NULL for ratios, which are shown as changes */
	const char *key;  /* what the stops are values of; else they keep their order */
	struct scale values;
	struct item *items;
	size_t count;
	/* The rest is set when dots or cells are drawn. */
	struct words stops;
	struct scale across; /* logarithmic if the stops are sizes; else it counts them */
	double height;
	double flagged[2]; /* where the last flag of each row ends */
	bool overflowed;   /* some stops are left out */
};

struct chart chart_of(const char *title, const char *unit, enum better better);
void add_item(struct chart *chart, struct item item);

/* False, with the items freed, if there is nothing to draw or the page is full. */
bool begin_chart(struct chart *chart, int width);
void end_chart(const struct chart *chart, double height);

/* Its marker and interval, at this place along the stops. The caller ends its group. */
void begin_item(const struct chart *chart, const struct item *item, double place,
                bool downwards);

/* The values' grid, with lines from one place along the stops to another. */
void draw_grid(const struct chart *chart, double from, double to, bool downwards);

/* "1.20 us (range 1.18 to 1.31), busy" */
const char *estimate_text(const struct estimate *estimate, const char *unit);

/* "System calls: null", or the metric's name if it has no label. */
const char *metric_title(const struct metric *metric);

/* "+12% worse" */
const char *judged_text(const struct change *change);
unsigned verdict_look(enum verdict verdict);

/* across.c: with the stops across. In a map each series is a row, and a value of this
 * key. */
void draw_map(struct chart *chart, const char *series_key);

/* With a key, the dots are joined. If true, more can be drawn before end_dots. */
bool begin_dots(struct chart *chart, int width);
void end_dots(const struct chart *chart);
double place_of_stop(const struct chart *chart, size_t stop);

/* An upright line, with a label in one of two rows if there is room. Go from the left. */
void put_flag(struct chart *chart, double x, bool lower, const char *class,
              const char *text);

/* The kinds of figure. Sweeps go along their metrics' axes, and scaling by copies. */
void plot_changes(bool with_sides);
void plot_trends(void);
void plot_sweeps(bool scaling);

#endif
