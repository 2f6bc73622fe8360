#include "results/units.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/base.h"

/* Rising within each base. */
static const struct unit shown[] = {
    {"ns", "ns", 1},          {"us", "ns", 1e3},        {"ms", "ns", 1e6},
    {"s", "ns", 1e9},         {"MB/s", "MB/s", 1},      {"GB/s", "MB/s", 1e3},
    {"ops/s", "ops/s", 1},    {"kop/s", "ops/s", 1e3},  {"Mop/s", "ops/s", 1e6},
    {"bytes", "bytes", 1},    {"KiB", "bytes", 0x1p10}, {"MiB", "bytes", 0x1p20},
    {"GiB", "bytes", 0x1p30}, {"MHz", "MHz", 1},        {INSTRUCTIONS, INSTRUCTIONS, 1},
};

static const struct unit only_read[] = {
    {"ps", "ns", 1e-3},          {"nsec", "ns", 1},           {"nanoseconds", "ns", 1},
    {"usec", "ns", 1e3},         {"microseconds", "ns", 1e3}, {"\xc2\xb5s", "ns", 1e3},
    {"\xce\xbcs", "ns", 1e3},    {"\xb5s", "ns", 1e3},        {"msec", "ns", 1e6},
    {"milliseconds", "ns", 1e6}, {"sec", "ns", 1e9},          {"seconds", "ns", 1e9},
    {"min", "ns", 60e9},         {"op/s", "ops/s", 1},        {"ops/sec", "ops/s", 1},
    {"kops/s", "ops/s", 1e3},    {"Mops/s", "ops/s", 1e6},    {"GHz", "MHz", 1e3},
};

static bool is_one_of(const char *text, size_t length, const char *words)
{
	for (; *words; words += strcspn(words, ","), words += *words != 0)
		if (strcspn(words, ",") == length && !strncasecmp(text, words, length))
			return true;
	return false;
}

/* An amount of data, perhaps per second: "KiB", "Gb/sec", "Mbit/s", "MBytes/s", "kbps".
 * The base is NULL if the name is no such thing. */
static struct unit amount_named(const char *name)
{
	static const char prefixes[] = "kmgt";
	const char *prefix = *name ? strchr(prefixes, *name | 0x20) : NULL;
	const bool binary = prefix && (name[1] | 0x20) == 'i';
	const char *word = name + (prefix != NULL) + binary;
	const size_t letters = strcspn(word, "/ ");
	const char *rest = word + letters;
	const bool ps = !strcasecmp(word, "bps");
	const bool rate =
	    ps || is_one_of(rest, strlen(rest), "/s,/sec,/second, per second, / s");
	const bool letter = ps || is_one_of(word, letters, "b");
	const bool bits = letter ? *word == 'b' : is_one_of(word, letters, "bit,bits");
	const bool kilobits = rate && !binary && (!prefix || prefix == prefixes);
	double size = bits ? 0.125 : 1;

	if ((*rest && !rate) ||
	    (!letter && !bits && !is_one_of(word, letters, "byte,bytes")))
		return (struct unit){0};
	/* A small b is a bit, but "mb/s" is often meant as MB/s, and "MBPS" as Mbps. */
	if (ps ? !strcmp(word, "BPS")
	       : letter && bits && !kilobits && islower((unsigned char)*name))
		return (struct unit){name, name, 1};
	for (const char *step = prefixes; prefix && step <= prefix; step++)
		size *= binary ? 1024 : 1000;
	return rate ? (struct unit){name, "MB/s", size / 1e6}
	            : (struct unit){name, "bytes", size};
}

struct unit unit_named(const char *name)
{
	const struct unit amount = amount_named(name);

	if (amount.base)
		return amount;
	for (size_t i = 0; i < COUNT(shown); i++)
		if (!strcasecmp(name, shown[i].name))
			return shown[i];
	for (size_t i = 0; i < COUNT(only_read); i++)
		if (!strcasecmp(name, only_read[i].name))
			return only_read[i];
	return (struct unit){name, name, 1};
}

bool is_timed(const char *base)
{
	return matches_any(base, "ns MB/s ops/s MHz");
}

bool is_clockless(const char *base)
{
	return starts_with(base, INSTRUCTIONS) ||
	       matches_any(base, "moves ratio B/op allocs/op");
}

bool may_be_zero(const char *base)
{
	return !is_timed(base) && !matches_any(base, "*/s */sec *BPS ns/* *-ns *sec/op");
}

struct unit unit_for(const char *base, double number)
{
	struct unit best = {base, base, 1};

	for (size_t i = 0; i < COUNT(shown); i++)
		if (!strcmp(base, shown[i].base) && number >= 0.9995 * shown[i].size)
			best = shown[i];
	return best;
}

double in_base_unit(double number, struct unit unit)
{
	char text[32];

	if (unit.size == 1)
		return number;
	snprintf(text, sizeof text, "%.15g", number * unit.size);
	return strtod(text, NULL);
}
