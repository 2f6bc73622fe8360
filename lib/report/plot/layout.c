/* Where paragraphs, figures and their keys go. */
#include "report/plot/page.h"

#include <stdlib.h>

#include "report/mail.h"

enum { KEY_SAMPLE = 30 };

static void go_down(struct page *page, int height)
{
	page->y += height;
	if (page->y > page->bottom)
		page->bottom = page->y;
}

void begin_row(struct page *page)
{
	page->y = page->row_top = page->bottom + MARGIN;
	page->x = MARGIN;
	page->width = WIDE;
	page->half_full = false;
}

void put_paragraph(struct page *page, const char *class, const char *format, ...)
{
	char *text;

	FORMAT_ARGUMENTS(text, format);
	go_down(page,
	        put_wrapped(page, page->x, page->y + LINE - 4, page->width, class, text));
	free(text);
}

bool begin_figure(struct page *page, int width, const char *title, enum better better)
{
	if (ftell(page->out) > (long)FULL_PAGE) {
		page->left_out++;
		return false;
	}
	if (page->heading) {
		page->bottom += MARGIN;
		begin_row(page);
		put_paragraph(page, "heading bold", "%s", page->heading);
		page->heading = NULL;
	}
	if (page->half_full && width == NARROW) {
		page->x += WIDE - NARROW;
		page->y = page->row_top;
		page->half_full = false;
	} else {
		begin_row(page);
		page->half_full = width == NARROW;
	}
	page->width = width;
	page->figures++;
	put_paragraph(page, "bold", "%s%s", title, direction_text(better));
	put(page, "<g class=\"figure\" transform=\"translate(%d %d)\">\n", page->x,
	    page->y);
	return true;
}

void end_picture(struct page *page, double height)
{
	put(page, "</g>\n");
	go_down(page, (int)height);
}

void put_key_entry(struct page *page, unsigned look, const char *name, double *used)
{
	const double width = KEY_SAMPLE + text_width(name);

	if (!(*used > 0) || *used + width > page->width) {
		*used = 0;
		go_down(page, LINE);
	}
	const double x = page->x + *used, y = page->y - LINE / 2.0;

	put(page, "<g class=\"c%u\"><path class=\"line\" d=\"M%.1f %.1fh24\"/>", look, x,
	    y);
	put_marker(page, look, x + 12, y, false);
	put(page, "</g>");
	const int height = put_wrapped(page, x + KEY_SAMPLE, y + 4,
	                               page->width - KEY_SAMPLE, "key", name);

	go_down(page, height > LINE ? height - LINE : 0);
	*used += width + MARGIN;
}
