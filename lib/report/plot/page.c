#include "report/plot/page.h"

#include <stdlib.h>
#include <string.h>

#define FULL_PAGE (4 * MIB) /* no figure is begun beyond this */

struct page page;

struct estimate estimate_on(uint32_t metric, unsigned side)
{
	return estimate_of(results_series(page.results, metric, page.configs[side]));
}

/* Not controls, changes of writing direction, or what XML forbids. */
static bool is_printable(uint32_t code)
{
	static const uint32_t barred[][2] = {{0, 0x1f},
	                                     {0x7f, 0x9f},
	                                     {0x2028, 0x202e},
	                                     {0x2066, 0x2069},
	                                     {0xfffe, 0xffff}};

	for (size_t i = 0; i < COUNT(barred); i++)
		if (code >= barred[i][0] && code <= barred[i][1])
			return false;
	return true;
}

static void put_escaped(const char *text, size_t bytes)
{
	for (const char *end = text + bytes; text < end;) {
		const uint32_t code = next_character(&text);

		put(code < ' ' || code > '~' || strchr("&<>\"'", (int)code) ? "&#%u;"
		                                                            : "%c",
		    is_printable(code) ? code : NO_CHARACTER);
	}
}

void begin_group(unsigned look, const char *tooltip)
{
	put("<g class=\"c%u\">", look);
	if (!tooltip)
		return;
	put("<title>");
	put_escaped(tooltip, strlen(tooltip));
	put("</title>");
}

/* No character takes more columns than it has bytes. */
double text_width(const char *text)
{
	return text ? CHAR_WIDTH * (double)strlen(text) : 0;
}

/* Breaks between words or the parts of a name if it can, and never within a character. */
static size_t line_length(const char *text, double room)
{
	const size_t most = room > 4 * CHAR_WIDTH ? (size_t)(room / CHAR_WIDTH) : 4;
	size_t length = strnlen(text, most + 1);

	if (length <= most)
		return length;
	for (length = most; length > most / 3; length--)
		if (text[length] == ' ' || strchr("/-_", text[length - 1]))
			return length;
	for (length = most; length > most - 3 && (text[length] & 0xc0) == 0x80;)
		length--;
	return length;
}

int put_text(double x, double y, double room, const char *class, const char *text)
{
	int height = 0;

	for (; text && *text; height += LINE) {
		const size_t length = line_length(text, room);

		put("<text x=\"%.1f\" y=\"%.1f\" class=\"%s\">", x, y + height, class);
		put_escaped(text, length);
		put("</text>\n");
		text += length + strspn(text + length, " ");
	}
	return height;
}

void put_marker(unsigned look, double x, double y, bool hollow)
{
	static const char *const shapes[LOOKS] = {
	    "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0z",
	    "m-3-3h6v6h-6z",
	    "m0-4 4 7h-8z",
	    "m0-4 4 4-4 4-4-4z",
	    "m0 4 4-7h-8z",
	    "m-3.5-3.5h7l-7 7h7z",
	    "m-1-4h2v3h3v2h-3v3h-2v-3h-3v-2h3z",
	    "m4 0-7 4v-8z",
	};

	put("<path class=\"%s\" d=\"M%.1f %.1f%s\"/>", hollow ? "hollow" : "solid", x, y,
	    shapes[look]);
}

void put_line(const char *class, double x0, double y0, double x1, double y1)
{
	put("<path class=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>", class, x0, y0, x1, y1);
}

void begin_row(void)
{
	page.y = page.row_top = (page.y > page.bottom ? page.y : page.bottom) + MARGIN;
	page.x = MARGIN;
	page.width = WIDE;
	page.half_full = false;
}

void put_paragraph(const char *class, const char *format, ...)
{
	char *text;

	FORMAT_ARGUMENTS(text, format);
	page.y += put_text(page.x, page.y + LINE - 4, page.width, class, text);
	free(text);
}

bool begin_figure(int width, const char *title)
{
	if (ftell(page.out) > (long)FULL_PAGE) {
		page.left_out++;
		return false;
	}
	if (page.heading) {
		begin_row();
		page.y += MARGIN;
		put_paragraph("heading bold", "%s", page.heading);
		page.heading = NULL;
	}
	if (page.half_full && width == NARROW) {
		page.x += WIDE - NARROW;
		page.bottom = page.y;
		page.y = page.row_top;
		page.half_full = false;
	} else {
		begin_row();
		page.half_full = width == NARROW;
	}
	page.width = width;
	page.figures++;
	put_paragraph("bold", "%s", title);
	put("<g class=\"figure\" transform=\"translate(%d %d)\">\n", page.x, page.y);
	return true;
}
