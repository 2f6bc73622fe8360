/*
 * The picture being drawn: paragraphs and figures, from top to bottom. All its text is
 * in one monospaced font, so that we know how wide a label is, and never cut one.
 */
#ifndef REPORT_PLOT_PAGE_H
#define REPORT_PLOT_PAGE_H

#include <stdio.h>

#include "report/mail.h"
#include "report/trend/history.h"

#define LOOKS 8 /* pairs of a colour and a marker */
#define CHAR_WIDTH 7.25

/* A figure is narrow, with room for another beside it, or wide. */
enum { MARGIN = 16, LINE = 16, NARROW = 560, WIDE = 1160 };

extern struct page {
	const struct results *results;
	struct compare_options options;
	struct history history;
	uint32_t configs[LOOKS]; /* those set side by side */
	uint32_t config_count;
	FILE *out;
	const char *heading; /* waits for its first figure */
	size_t figures, left_out;
	int x, y, width;     /* where text goes next */
	int row_top, bottom; /* of the last figure that has another beside it */
	bool half_full;      /* the row has room for a second figure */
} page;

/* The figure of one of the configurations that are set side by side. */
struct estimate estimate_on(uint32_t metric, unsigned side);

/* Our own markup. Users' text goes through the functions below, which escape it. */
#define put(...) fprintf(page.out, __VA_ARGS__)

/* Begins a group in the look's colour. The tooltip may be NULL. */
void begin_group(unsigned look, const char *tooltip);

/* In lines no wider than room, and gives their height. The text may be NULL. */
int put_text(double x, double y, double room, const char *class, const char *text);
double text_width(const char *text);
void put_marker(unsigned look, double x, double y, bool hollow);
void put_line(const char *class, double x0, double y0, double x1, double y1);

/* Across the page, or below the picture of the figure just drawn. */
void begin_row(void);
void put_paragraph(const char *class, const char *format, ...) PRINTF_LIKE(2);

/* Until end_chart, places count from its corner. False if the page is full. */
bool begin_figure(int width, const char *title);

/* scale.c: an axis is logarithmic, unless it must hold 0 or less. */

struct scale {
	double start, end; /* in the picture */
	double low, high;
};

/* Until it is placed in a picture, it gives shades. */
#define EMPTY_SCALE ((struct scale){0.05, 0.95, INFINITY, -INFINITY})

void scale_include(struct scale *scale, double number);
bool is_logarithmic(const struct scale *scale);

/* " (log scale)", or "". */
const char *scale_note(const struct scale *scale);

/* Adds a margin; if it is logarithmic, more until high is least_ratio times low. */
void scale_widen(struct scale *scale, double least_ratio);

/* A number beyond an end is placed at that end. */
double scale_place(const struct scale *scale, double number);

/* A round number, this share of the scale or more beyond the last. Start at -INFINITY. */
double next_tick(const struct scale *scale, double last, double share);

#endif
