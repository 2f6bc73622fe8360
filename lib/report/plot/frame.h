/* A chart with its stops across: as dots, which may be joined, or as a heat map. */
#ifndef REPORT_PLOT_FRAME_H
#define REPORT_PLOT_FRAME_H

#include "report/plot/chart.h"

#define MAX_STOPS 256

/* Only the chart is the caller's to set. Drawing it frees its items. */
struct frame {
	struct chart chart;
	struct words stops;
	struct scale across; /* logarithmic if the stops are sizes; else it counts them */
	double height;
	double flagged[2]; /* where the last flag of each row ends */
	bool overflowed;   /* some stops are left out */
};

/* Each series is a row. Those are values of this key. */
void draw_cells(struct page *page, struct frame frame, const char *series_key);

/* With a key, each series is joined. If true, more can be drawn before end_dots. */
bool begin_dots(struct page *page, struct frame *frame, int width);
void end_dots(struct page *page, const struct frame *frame);
double place_of_stop(const struct frame *frame, size_t stop);

/* An upright line, with a label in one of two rows if there is room. Go from the left. */
void put_flag(struct page *page, struct frame *frame, double x, bool lower,
              const char *class, const char *text);

/* Sizes and counts rise; words follow them. */
int value_order(const char *a, const char *b);

#endif
