/*
 * The picture being drawn: paragraphs and figures, from top to bottom. All its text is
 * in one monospaced font, so that we know how wide a label is, and never cut one.
 */
#ifndef REPORT_PLOT_PAGE_H
#define REPORT_PLOT_PAGE_H

#include <stdio.h>

#include "report/trend/history.h"
#include "results/units.h"

#define LOOKS 8 /* pairs of a colour and a marker */
#define CHAR_WIDTH 7.25
#define TEXT_BYTES 1000
#define FULL_PAGE (4 * MIB) /* no figure is begun beyond this */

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

struct text {
	char s[TEXT_BYTES];
};

/* markup.c */

/* Our own markup. Users' text goes through the functions below, which escape it. */
void put(struct page *page, const char *format, ...) PRINTF_LIKE(2);
void put_tooltip(struct page *page, const char *format, ...) PRINTF_LIKE(2);

/* The class is start, middle or end, with any others. */
void put_label(struct page *page, double x, double y, const char *class,
               const char *text);

/* The same in lines no wider than room. Gives their height; with no page, only that. */
int put_wrapped(struct page *page, double x, double y, double room, const char *class,
                const char *text);

double text_width(const char *text);
void put_marker(struct page *page, unsigned look, double x, double y, bool hollow);

/* "1.20 us (range 1.18 to 1.31), busy" */
struct text estimate_text(const struct estimate *estimate, const char *unit);

/* "+12% worse" */
struct text judged_text(const struct page *page, const struct change *change);

/* "System calls: null", or the metric's name if it has no label. */
struct text metric_title(const struct metric *metric);

/* style.c */

void put_style(struct page *page);
unsigned verdict_look(enum verdict verdict);

/* layout.c */

/* Across the page, or below the picture of the figure just drawn. */
void begin_row(struct page *page);
void put_paragraph(struct page *page, const char *class, const char *format, ...)
    PRINTF_LIKE(3);

/* Until end_picture, places count from the picture's corner. False if the page is full.
 */
bool begin_figure(struct page *page, int width, const char *title, enum better better);
void end_picture(struct page *page, double height);

/* Adds to the key below a picture. *used starts at 0. */
void put_key_entry(struct page *page, unsigned look, const char *name, double *used);

/* The kinds of figure */

void plot_changes(struct page *page, bool with_sides);
void plot_trends(struct page *page);
void plot_sweeps(struct page *page);
void plot_scaling(struct page *page);

#endif
