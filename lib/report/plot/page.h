/* The page being written, and what goes on it. */
#ifndef REPORT_PLOT_PAGE_H
#define REPORT_PLOT_PAGE_H

#include <stdio.h>

#include "judge/comparison.h"
#include "report/trend/history.h"
#include "results/units.h"

#define LOOKS 7       /* pairs of a colour and a marker */
#define NAME_CHARS 80 /* longer names are cut */
#define TEXT_BYTES 400
#define PARAGRAPH_BYTES 6000
#define PAGE_WIDTH 1160
#define FULL_PAGE (4 * MIB) /* no picture is begun beyond this */

struct page {
	const struct results *results;
	const struct history *history;
	FILE *out;
	uint32_t configs[LOOKS]; /* those set side by side */
	uint32_t config_count;
	const char *heading, *printed_heading; /* printed with its first figure */
	size_t bytes, figures, left_out;
	bool svg, in_figure;
	/* For SVG: where text goes next, and how far down the page is used. */
	int x, y, width, row_top, bottom;
	bool half_full; /* the row has room for a second figure */
};

/* page.c */

/* Markup. Users' text goes through put_text alone. */
void put(struct page *page, const char *format, ...) PRINTF_LIKE(2);
void put_text(struct page *page, const char *text, size_t max_chars);

/* A label in a picture. The class is start, middle or end, with any others. */
void put_label(struct page *page, double x, double y, const char *class, const char *text,
               size_t max_chars);
void put_marker(struct page *page, unsigned look, double x, double y, bool hollow);

/* "1.20 us (1.18 to 1.31), busy" */
void put_estimate(struct page *page, const struct estimate *estimate, const char *unit);

/* layout.c */

struct key_entry {
	const char *name;
	unsigned look;
};

void put_heading(struct page *page, int level, const char *text);

/* Plain text. The class is start, bold or faint. */
void put_paragraph(struct page *page, const char *class, const char *text);

/* Opens a figure and its picture. False if the page is full. */
bool begin_figure(struct page *page, const char *title, enum better better, int width,
                  int height);

/* A key and paragraphs may come between these two. */
void end_picture(struct page *page);
void end_figure(struct page *page, const char *footnote);

void put_key(struct page *page, const struct key_entry *entries, size_t count);
int svg_width(void);

/* The kinds of picture */

unsigned verdict_look(enum verdict verdict);
void plot_changes(struct page *page);
void plot_trends(struct page *page);
void plot_sweeps(struct page *page);
void plot_scaling(struct page *page);

#endif
