/* Labels and markers, with users' text made harmless. */
#include <stdlib.h>
#include <string.h>

#include "report/mail.h"
#include "report/plot/page.h"
#include "report/utf8.h"

void put(struct page *page, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vfprintf(page->out, format, arguments);
	va_end(arguments);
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

static void put_escaped(struct page *page, const char *text, size_t bytes)
{
	for (const char *end = text + bytes; text < end;) {
		const size_t length = utf8_length(text);
		uint32_t code =
		    (unsigned char)*text & (length > 1 ? 0x7fU >> length : 0xff);

		for (size_t i = 1; i < length; i++)
			code = code << 6 | (text[i] & 0x3f);
		if (!length || !is_printable(code))
			code = 0xfffd;
		put(page, code > 0x7e || strchr("&<>\"'", (int)code) ? "&#%u;" : "%c",
		    code);
		text += length ? length : 1;
	}
}

void put_tooltip(struct page *page, const char *format, ...)
{
	char *text;

	FORMAT_ARGUMENTS(text, format);
	put(page, "<title>");
	put_escaped(page, text, strlen(text));
	put(page, "</title>");
	free(text);
}

static void put_line(struct page *page, double x, double y, const char *class,
                     const char *text, size_t bytes)
{
	put(page, "<text x=\"%.1f\" y=\"%.1f\" class=\"%s\">", x, y, class);
	put_escaped(page, text, bytes);
	put(page, "</text>\n");
}

void put_label(struct page *page, double x, double y, const char *class, const char *text)
{
	put_line(page, x, y, class, text, strlen(text));
}

/* No character takes more columns than it has bytes. */
double text_width(const char *text)
{
	return CHAR_WIDTH * (double)strlen(text);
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

int put_wrapped(struct page *page, double x, double y, double room, const char *class,
                const char *text)
{
	int height = 0;

	for (; *text; height += LINE) {
		const size_t length = line_length(text, room);

		if (page)
			put_line(page, x, y + height, class, text, length);
		text += length + strspn(text + length, " ");
	}
	return height;
}

void put_marker(struct page *page, unsigned look, double x, double y, bool hollow)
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

	put(page, "<path class=\"%s\" d=\"M%.1f %.1f%s\"/>", hollow ? "hollow" : "solid",
	    x, y, shapes[look]);
}

struct text estimate_text(const struct estimate *estimate, const char *unit)
{
	const struct unit shown = unit_for(unit, estimate->median);
	struct text text = {""};

	append(text.s, sizeof text.s, "%s%s %s", estimate->marks & MARK_BOUND ? "<" : "",
	       amount_text(estimate->median, shown).s, shown.name);
	if (estimate->kind != ONE_VALUE)
		append(text.s, sizeof text.s, " (%s %s to %s)",
		       estimate->kind == RANGE ? "range" : "interval",
		       amount_text(estimate->bounds.low, shown).s,
		       amount_text(estimate->bounds.high, shown).s);
	append(text.s, sizeof text.s, "%s%s", estimate->marks & MARK_BUSY ? ", busy" : "",
	       estimate->marks & MARK_PAGED ? ", paged" : "");
	return text;
}

struct text metric_title(const struct metric *metric)
{
	struct text text = {""};

	append(text.s, sizeof text.s, "%s%s%s", metric->described ? metric->section : "",
	       metric->described ? ": " : "", label_of(metric));
	return text;
}

struct text judged_text(const struct page *page, const struct change *change)
{
	const char *unit = page->results->metrics[change->metric].unit;
	const char *shown = change_in(change, unit_named(unit), false);
	struct text text = {""};

	append(text.s, sizeof text.s, "%s%s%s", shown, *shown ? " " : "",
	       verdict_words[change->verdict]);
	return text;
}
