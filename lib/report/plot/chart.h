/* Medians and their spreads along an axis: joined in a sweep, and as dots in a history.
 */
#ifndef REPORT_PLOT_CHART_H
#define REPORT_PLOT_CHART_H

#include "report/plot/axis.h"

struct line {
	struct text name; /* "" for no entry in the key */
	unsigned look;
	struct estimate dots[MAX_STOPS]; /* by stop; NO_VALUE where it has none */
};

/* Large: take it from allocate(). */
struct chart {
	const struct metric *metric; /* gives the unit and direction */
	struct axis axis;
	struct line lines[LOOKS];
	size_t line_count;
	/* Set by begin_chart. x is logarithmic, or else counts the stops. */
	struct scale x, y;
	double places[MAX_STOPS], height;
	double flagged[2]; /* where the last flag of each row ends */
};

/* It must hold a dot. Until end_chart, more can be drawn on it. False if the page is
 * full. */
bool begin_chart(struct page *page, struct chart *chart, int width, const char *title);
void end_chart(struct page *page, const struct chart *chart);

/* An upright line, of this class. */
void put_upright(struct page *page, const struct chart *chart, double x,
                 const char *class);

/* A label above x, in one of two rows, if there is room. Give them from left to right. */
void put_flag(struct page *page, struct chart *chart, double x, bool lower,
              const char *class, const char *text);

#endif
