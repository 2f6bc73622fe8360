#include "report/mail.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/store.h"
#include "report/markdown.h"

/* A later byte of a UTF-8 character. */
static bool continues(const char *text, size_t at)
{
	return at && (text[at] & 0xc0) == 0x80 && (text[at - 1] & 0x80);
}

int mail_width(const char *text)
{
	int width = 0;

	for (size_t i = 0; text[i]; i++)
		width += !continues(text, i);
	return width;
}

static void print_wrapped(const char *text, int hang)
{
	int indent = 0;

	do {
		const size_t room = (size_t)(MAIL_WIDTH - indent),
		             margin = strspn(text, " ");
		size_t length = strnlen(text, room + 1);

		if (length > room) {
			length = room;
			while (length > margin && text[length] != ' ')
				length--;
			if (length <= margin)
				length = room;
		}
		const char *next = text + length;

		while (length && text[length - 1] == ' ')
			length--;
		printf("%*s%.*s\n", length ? indent : 0, "", (int)length, text);
		text = next + strspn(next, " ");
		indent = hang;
	} while (*text);
}

void mail_line(int hang, const char *format, ...)
{
	va_list args;
	size_t length = 0;

	va_start(args, format);
	const size_t size = (size_t)vsnprintf(NULL, 0, format, args) + 1;
	va_end(args);
	char *text = allocate(2, size), *ascii = text + size;

	va_start(args, format);
	vsnprintf(text, size, format, args);
	va_end(args);
	flatten(text);
	for (size_t i = 0; text[i]; i++)
		if (!continues(text, i))
			ascii[length++] = (char)(text[i] & 0x80 ? '?' : text[i]);
	if (is_markdown())
		markdown_item(text);
	else
		print_wrapped(ascii, hang);
	free(text);
}

void mail_gap(void)
{
	if (is_markdown())
		markdown_gap();
	else
		putchar('\n');
}

struct short_text number_text(double number)
{
	struct short_text text = three_digits(number);

	if (strlen(text.s) > 7) {
		const double exponent = floor(log10(number));

		snprintf(text.s, sizeof text.s, "%.*fe%.0f", exponent < -9 ? 1 : 2,
		         number / pow(10, exponent), exponent);
	}
	return text;
}

struct short_text amount_text(double value, struct unit unit)
{
	const double number = value / unit.size;
	struct short_text text = number_text(number);

	if ((!strcmp(unit.base, "count") || !strcmp(unit.base, "bytes")) &&
	    number < 1e7 && number == floor(number))
		snprintf(text.s, sizeof text.s, "%.0f", number);
	return text;
}

struct short_text percent_text(double share)
{
	struct short_text text = {">99x"};

	if (share < 9.99)
		snprintf(text.s, sizeof text.s, "%.0f%%",
		         fmax(1, ceil(100 * share - 1e-6)));
	else if (share <= 99)
		snprintf(text.s, sizeof text.s, "%.0fx", ceil(share));
	return text;
}
