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

struct page {
	const struct results *results;
	struct compare_options options;
	struct history history;
	uint32_t configs[LOOKS]; /* those set side by side */
	uint32_t config_count;
	FILE *out;
	const char *heading; /* waits for its first figure */
	size_t figures, left_out;
	int x, y, width; /* where text goes next */
	int row_top, bottom;
	bool half_full; /* the row has room for a second figure */
};

/* The figure of one of the configurations that are set side by side. */
struct estimate estimate_on(const struct page *page, uint32_t metric, unsigned side);

/* Our own markup. Users' text goes through the functions below, which escape it. */
void put(struct page *page, const char *format, ...) PRINTF_LIKE(2);

/* Begins a group in the look's colour. The tooltip may be NULL. */
void begin_group(struct page *page, unsigned look, const char *tooltip);

/* In lines no wider than room, and gives their height. The text may be NULL. */
int put_text(struct page *page, double x, double y, double room, const char *class,
             const char *text);
double text_width(const char *text);
void put_marker(struct page *page, unsigned look, double x, double y, bool hollow);
void put_line(struct page *page, const char *class, double x0, double y0, double x1,
              double y1);

/* Across the page, or below the picture of the figure just drawn. */
void begin_row(struct page *page);
void put_paragraph(struct page *page, const char *class, const char *format, ...)
    PRINTF_LIKE(3);

/* Until end_picture, places count from its corner. False if the page is full. */
bool begin_figure(struct page *page, int width, const char *title);
void end_picture(struct page *page, double height);

#endif
