/* Rows and numbers as spreadsheets save them. */
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "results/formats/source.h"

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

/* The length of the thousands separator at the start of text, or 0. */
static size_t group_mark(const char *text, char decimal_mark)
{
	if (*text == (decimal_mark == '.' ? ',' : '.') || *text == ' ' || *text == '\'')
		return 1;
	/* A narrow no-break space, or a typographer's apostrophe. */
	return starts_with(text, "\xe2\x80\xaf") || starts_with(text, "\xe2\x80\x99") ? 3
	                                                                              : 0;
}

double number_with(const char *text, char decimal_mark)
{
	const char *digits = text + (*text == '+' || *text == '-');
	const char *first = digits + strspn(digits, DIGITS);
	const size_t mark = group_mark(first, decimal_mark);
	char plain[64];
	size_t length = 0;
	double number;

	/* Nobody writes 125 as 0,125, or groups 1234,567 or 1,234e5. */
	if (mark && (first == digits || first - digits > 3 || *digits == '0' ||
	             strpbrk(text, "eE")))
		return NAN;
	for (bool whole = true; *text && length + 1 < sizeof plain; text++) {
		if (whole && mark && !strncmp(text, first, mark) &&
		    strspn(text + mark, DIGITS) == 3)
			text += mark;
		else if (*text == '.' && decimal_mark != '.')
			return NAN;
		whole &= *text != decimal_mark;
		plain[length++] = *text == decimal_mark ? '.' : *text;
	}
	plain[length] = 0;
	return !*text && parse_decimal(plain, &number) ? number : NAN;
}
