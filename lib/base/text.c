/* Reading and writing numbers and short strings. */
#include "base/base.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool take_digits(const char **text, uint64_t *number)
{
	const char *start = *text;

	for (*number = 0; **text >= '0' && **text <= '9'; ++*text) {
		const uint64_t digit = (uint64_t)(**text - '0');

		if (*number > (UINT64_MAX - digit) / 10)
			return false;
		*number = *number * 10 + digit;
	}
	return *text > start;
}

bool parse_count(const char *text, uint64_t *count)
{
	return take_digits(&text, count) && !*text;
}

static bool parse_suffix(const char *text, uint64_t *unit)
{
	static const char letters[] = "kmgt";
	const char *letter = strchr(letters, *text | 0x20);

	if (!strcasecmp(text, "b")) {
		*unit = 1;
		return true;
	}
	if (!letter)
		return false;
	*unit = KIB << (10 * (letter - letters));
	return !text[1] || !strcasecmp(text + 1, "b") || !strcasecmp(text + 1, "ib");
}

bool parse_percent(const char *text, double *share)
{
	char *end;

	*share = strtod(text, &end) / 100;
	return (!*end || !strcmp(end, "%")) && *share > 0 && *share <= 10;
}

bool parse_size(const char *text, uint64_t bare_unit, uint64_t *bytes)
{
	uint64_t whole, unit = bare_unit;
	double fraction = 0;

	if (!take_digits(&text, &whole))
		return false;
	if (*text == '.') {
		const char *start = ++text;
		uint64_t digits;

		if (!take_digits(&text, &digits))
			return false;
		fraction = (double)digits / pow(10, (double)(text - start));
	}
	if (*text && !parse_suffix(text, &unit))
		return false;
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

bool starts_with(const char *text, const char *prefix)
{
	/* Readers ask this of every line many times, and mostly the first byte says no.
	 */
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
