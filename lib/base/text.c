/* Reading and writing numbers and short strings. */
#include "base/base.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool parse_count(const char *text, uint64_t *count)
{
	const char *at = text;

	for (*count = 0; *at >= '0' && *at <= '9'; at++)
		if (__builtin_mul_overflow(*count, 10, count) ||
		    __builtin_add_overflow(*count, *at - '0', count))
			return false;
	return at > text && !*at;
}

bool parse_percent(const char *text, double *share)
{
	char *end;

	*share = strtod(text, &end) / 100;
	return (!*end || !strcmp(end, "%")) && *share > 0 && *share <= 10;
}

bool parse_size(const char *text, uint64_t bare_unit, uint64_t *bytes)
{
	const char *point = text + strspn(text, DIGITS);
	const size_t decimals = *point == '.' ? strspn(point + 1, DIGITS) : 0;
	const char *suffix = point + (decimals ? 1 + decimals : 0);

	if (point == text ||
	    (*suffix &&
	     !matches_any(suffix, "[bkmgtBKMGT] [kmgtKMGT][bB] [kmgtKMGT][iI][bB]")))
		return false;
	const size_t power = strcspn("bkmgt", (char[]){(char)(*suffix | 0x20), 0});
	const uint64_t whole = strtoull(text, NULL, 10),
	               unit = *suffix ? UINT64_C(1) << 10 * power : bare_unit;
	const double fraction = decimals ? strtod(point, NULL) : 0;

	if (whole >= UINT64_MAX / unit || (unit == 1 && fraction > 0))
		return false;
	*bytes = whole * unit + (uint64_t)(fraction * (double)unit);
	return true;
}

struct short_text size_text(uint64_t bytes)
{
	static const char *const suffixes[] = {"", "k", "m", "g"};
	struct short_text text;
	size_t step = bytes ? 0 : 1;

	for (; bytes && bytes % KIB == 0 && step + 1 < COUNT(suffixes); step++)
		bytes /= KIB;
	snprintf(text.s, sizeof text.s, "%" PRIu64 "%s", bytes, suffixes[step]);
	return text;
}

struct short_text three_digits(double value)
{
	struct short_text text;
	int decimals = 0;

	if (isfinite(value) && value != 0) {
		const double step = pow(10, floor(log10(fabs(value))) - 2);

		value = round(value / step) * step;
		/* Rounding can carry into a new digit: 9.996 is 10.0. */
		decimals = 2 - (int)floor(log10(fabs(value)) + 1e-9);
	}
	snprintf(text.s, sizeof text.s, "%.*f", decimals > 0 ? decimals : 0, value);
	return text;
}

bool append(char *buffer, size_t size, const char *format, ...)
{
	const size_t used = strlen(buffer);
	va_list args;

	va_start(args, format);
	const int wanted = vsnprintf(buffer + used, size - used, format, args);
	va_end(args);
	return wanted >= 0 && (size_t)wanted < size - used;
}

void flatten(char *text)
{
	for (; *text; text++)
		if ((unsigned char)*text < ' ' || *text == 0x7f)
			*text = ' ';
}

uint32_t next_character(const char **text)
{
	static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000}; /* by length */
	const unsigned char *bytes = (const unsigned char *)(*text)++;
	const size_t length = *bytes < 0xe0 ? 2 : *bytes < 0xf0 ? 3 : 4;
	uint32_t code = *bytes & 0xffU >> length;
	size_t got = 1;

	if (*bytes < 0xc0)
		return *bytes < 0x80 ? *bytes : NO_CHARACTER;
	while (got < length && (bytes[got] & 0xc0) == 0x80)
		code = code << 6 | (bytes[got++] & 0x3f);
	if (got < length || code < least[length] || code > 0x10ffff ||
	    (code >= 0xd800 && code <= 0xdfff))
		return NO_CHARACTER;
	*text += length - 1;
	return code;
}

bool starts_with(const char *text, const char *prefix)
{
	/* Readers ask this of every line, and mostly the first byte says no. */
	while (*prefix && *text == *prefix)
		text++, prefix++;
	return !*prefix;
}

/* With an ending, a pattern's own final slash is dropped, and the ending put there. */
static bool matches(const char *name, const char *patterns, const char *ending)
{
	while (*(patterns += strspn(patterns, ", "))) {
		const size_t length = strcspn(patterns, ", ");
		char pattern[1024] = "";

		if (append(pattern, sizeof pattern, "%.*s%s",
		           (int)length - (ending && patterns[length - 1] == '/'),
		           patterns, ending ? ending : "") &&
		    !fnmatch(pattern, name, 0))
			return true;
		patterns += length;
	}
	return false;
}

bool matches_any(const char *name, const char *patterns)
{
	return matches(name, patterns, NULL);
}

bool is_selected(const char *name, const char *patterns)
{
	return matches(name, patterns, "") || matches(name, patterns, "/*");
}

/* FNV-1a, folded to 32 bits. */
uint32_t hash_of(const char *text)
{
	uint64_t hash = UINT64_C(14695981039346656037);

	for (; *text; text++)
		hash = (hash ^ (unsigned char)*text) * UINT64_C(1099511628211);
	return (uint32_t)(hash ^ hash >> 32);
}
