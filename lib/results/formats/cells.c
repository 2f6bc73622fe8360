#include "results/formats/cells.h"

#include <ctype.h>
#include <string.h>

/* Copies one cell to *to, and stops at its separator or the row's end. */
static const char *copy_cell(const char **from, char **to, char separator,
                             struct cells *cells)
{
	const char *at = *from + strspn(*from, separator == '\t' ? " " : " \t");
	bool quoted = *at == '"' && separator != '|'; /* Markdown has escapes instead */

	for (at += quoted; *at; at++) {
		if (!quoted && (*at == separator || *at == '\n' ||
		                (separator == ' ' && *at == '\t')))
			break;
		if (quoted && *at == '"' && at[1] != '"') {
			quoted = false;
			continue;
		}
		at += quoted && *at == '"';
		at += separator == '|' && *at == '\\' && ispunct(at[1] & 0xff);
		cells->lines += *at == '\n';
		if (*to >= cells->text + MAX_LINE)
			return "the row is too long: is a quote left open?";
		*(*to)++ = *at;
	}
	*from = at;
	return quoted ? "a quote is never closed" : NULL;
}

bool looks_like_formula(const char *text)
{
	text += strspn(text, "' ");
	return *text && strchr("=+-@", *text);
}

/* Without Markdown's bold or code marks, or the apostrophe that defuses a formula. */
static char *unmarked(char *text, char separator)
{
	if ((separator == ',' || separator == ';') && *text == '\'' &&
	    looks_like_formula(text))
		return trim(text + 1);
	const size_t length = strlen(text);
	const size_t mark = starts_with(text, "**") ? 2 : *text == '`';

	if (separator != '|' || !mark || length <= 2 * mark ||
	    strncmp(text, text + length - mark, mark) != 0)
		return text;
	text[length - mark] = 0;
	return text + mark;
}

const char *split_row(const char **at, char separator, struct cells *cells)
{
	char *to = cells->text;

	cells->count = 0;
	cells->lines = 1;
	for (size_t i = 0;; i++) {
		char *start = to;
		const char *trouble = copy_cell(at, &to, separator, cells);

		if (trouble)
			return trouble;
		if (i == MAX_CELLS || to > cells->text + MAX_LINE)
			return "the row has more than 256 columns, or is too long";
		*to++ = 0;
		flatten(start);
		cells->cell[i] = unmarked(trim(start), separator);
		if (*cells->cell[i])
			cells->count = i + 1;
		if (!**at || *(*at)++ == '\n')
			return NULL;
	}
}

char decimal_mark_of(const char *text)
{
	const char *last = NULL;

	text += strspn(text, "<+ ");
	for (const char *at = text; *at; at++)
		if (*at == '.' || *at == ',')
			last = at;
	if (!last || !strpbrk(text, DIGITS))
		return 0;
	if (strchr(text, *last) != last)
		return *last == '.' ? ',' : '.';
	const size_t before = strspn(text, DIGITS);

	if (text + before == last && before && before <= 3 && *text != '0' &&
	    strspn(last + 1, DIGITS) == 3 && !last[4])
		return 0;
	return *last;
}

/* The length of the thousands separator at the start of text, or 0. */
static size_t group_mark(const char *text, char decimal_mark)
{
	const char *const marks[] = {decimal_mark == '.' ? "," : ".", " ", "'",
	                             "\xe2\x80\xaf", "\xe2\x80\x99"};

	for (size_t i = 0; i < COUNT(marks); i++)
		if (starts_with(text, marks[i]))
			return strlen(marks[i]);
	return 0;
}

/* Nobody writes 125 as 0,125, or 1234567 as 1234,567. */
static bool is_first_group(const char *text, size_t length)
{
	const size_t sign = length && (*text == '+' || *text == '-');

	return length > sign && length - sign <= 3 && text[sign] != '0';
}

bool parse_grouped(const char *text, char decimal_mark, double *number)
{
	char plain[64];
	size_t length = 0;
	bool in_fraction = false, grouped = false;

	while (*text && length + 1 < sizeof plain) {
		const size_t mark = group_mark(text, decimal_mark);

		if (mark && (in_fraction || strspn(text + mark, DIGITS) != 3 ||
		             (!grouped && !is_first_group(plain, length))))
			return false;
		grouped |= mark != 0;
		text += mark;
		plain[length] = *text;
		if (*text++ == decimal_mark) {
			plain[length] = '.';
			in_fraction = true;
		}
		length++;
	}
	plain[length] = 0;
	return !*text && parse_decimal(plain, number);
}
