/* The lines in square brackets: a few facts, and none that names a host or user. */
#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "results/lmbench/run.h"

#define SET(field, text) snprintf(field, sizeof(field), "%s", text)

static char *next_word(char **rest)
{
	char *word = *rest + strspn(*rest, " ");

	*rest = word + strcspn(word, " ]");
	if (**rest)
		*(*rest)++ = 0;
	return word;
}

/* "[lmbench3.0 results for OS HOST RELEASE ...]" is all that old versions say. */
void lmbench_begin_header(struct lmbench_header *header, char *line)
{
	const char *version = next_word(&line) + strlen("[lmbench");

	*header = (struct lmbench_header){.copies = 1};
	snprintf(header->version.s, sizeof header->version.s, "%.*s",
	         (int)strspn(version, "0123456789."), version);
	next_word(&line);
	next_word(&line);
	SET(header->os, next_word(&line));
	SET(header->host, next_word(&line));
	SET(header->release, next_word(&line));
	line[strcspn(line, "]")] = 0;
	SET(header->kernel, trim(line));
}

bool lmbench_is_date(const char *line)
{
	return !fnmatch("?*[0-9]:[0-9][0-9]:[0-9][0-9]*", line, 0) &&
	       !strstr(line, ": ") && !strstr(line, " up ");
}

/* The output of date: a month by its English name, or else year, month and day. */
static void read_date(struct lmbench_header *header, char *line)
{
	static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
	long year = 0, month = 0, day = 0;

	for (const char *word = next_word(&line); *word; word = next_word(&line)) {
		const long number = strchr(word, ':') ? 0 : strtol(word, NULL, 10);

		for (long i = 0; i < 12; i++)
			if (!strncmp(word, months + 3 * i, 3))
				month = i + 1;
		if (number >= 1990 && number <= 9999)
			year = number;
		else if (year && !month && !day)
			month = number;
		else if (!day)
			day = number;
	}
	if (year && month >= 1 && month <= 12 && day >= 1 && day <= 31)
		append(header->date.s, sizeof header->date.s, "%ld-%02ld-%02ld", year,
		       month, day);
}

void lmbench_read_header(struct lmbench_header *header, char *line)
{
	char *end = strrchr(line, ']'), *colon = strchr(line, ':');
	const char *key = line + 1;
	uint64_t count;

	if (!end || !colon)
		return;
	*end = 0;
	if (!*header->date.s && lmbench_is_date(line)) {
		header->started = mix_text(0, line, strlen(line));
		read_date(header, line + 1);
		return;
	}
	*colon = 0;
	char *text = trim(colon + 1);

	if (!*text)
		return;
	if (!strcmp(key, "SYSNAME"))
		SET(header->os, text);
	else if (!strcmp(key, "RELEASE"))
		SET(header->release, text);
	else if (!strcmp(key, "VERSION"))
		SET(header->kernel, text);
	else if (!strcmp(key, "MACHINE"))
		SET(header->machine, text);
	else if (!strcmp(key, "NODENAME"))
		SET(header->host, text);
	else if (!strcmp(key, "USER"))
		SET(header->user, text);
	else if (!strcmp(key, "MHZ"))
		SET(header->mhz.s, next_word(&text));
	else if (!strcmp(key, "LMBENCH_SCHED"))
		header->placed = strcasecmp(text, "DEFAULT") != 0;
	else if (!strcmp(key, "BENCHMARK_HARDWARE"))
		header->os_only = !strcasecmp(text, "NO");
	else if (!strcmp(key, "SYNC_MAX") && parse_count(text, &count))
		header->copies = count;
	else if (!strcmp(key, "PROCESSORS") && parse_count(text, &count))
		header->cpus = count;
}

/* Puts one x for text's first length bytes. */
static void blot(char *text, size_t length)
{
	*text = 'x';
	memmove(text + 1, text + length, strlen(text + length) + 1);
}

static void hide_name(char *text, const char *name, size_t length)
{
	for (char *at = text; length && *at; at++)
		if (!strncasecmp(at, name, length) &&
		    !isalnum((unsigned char)at[length]) &&
		    (at == text || !isalnum((unsigned char)at[-1])))
			blot(at, length);
}

/* Kernels are named after their builders, and BSD's version holds user@host:path. */
static const char *anonymous(char *text, const struct lmbench_header *header)
{
	for (char *at = text; *at; at += strcspn(at, " "), at += *at != 0)
		if (memchr(at, '@', strcspn(at, " ")))
			blot(at, strcspn(at, " "));
	hide_name(text, header->host, strlen(header->host));
	if (isalpha((unsigned char)*header->host))
		hide_name(text, header->host, strcspn(header->host, "."));
	hide_name(text, header->user, strlen(header->user));
	return text;
}

/* Enough to keep two machines' runs apart, and too little to recover a name. */
static unsigned machine_tag(const struct lmbench_header *header)
{
	uint64_t sum = header->cpus;

	for (const char *at = header->host; *at; at++) {
		uint64_t state = sum ^ (unsigned char)*at;

		sum = random_next(&state);
	}
	return (unsigned)(sum & 0xffff);
}

void lmbench_describe_run(struct lmbench_run *run)
{
	struct results *results = run->source->results;
	struct lmbench_header *header = &run->header;
	char cpu[48] = "", cpus[24] = "", probes[48] = "", note[128] = "";

	append(cpu, sizeof cpu, "unknown CPU (machine %04x)", machine_tag(header));
	if (header->cpus)
		append(cpus, sizeof cpus, "%ju", (uintmax_t)header->cpus);
	append(probes, sizeof probes, "lmbench%s%s", *header->version.s ? " " : "",
	       header->version.s);
	append(note, sizeof note, "measured by %s, whose methods are not all ours",
	       probes);
	const struct fact facts[] = {{"os", header->os},
	                             {"release", anonymous(header->release, header)},
	                             {"kernel", anonymous(header->kernel, header)},
	                             {"machine", header->machine},
	                             {"date", header->date.s},
	                             {"cpu", cpu},
	                             {"cpus", cpus},
	                             {"probes", probes},
	                             {"note", note}};

	for (size_t i = 0; i < COUNT(facts); i++)
		if (*facts[i].text)
			results_set_env(results, run->index, facts[i].key, facts[i].text);
	results->runs[run->index].identity = header->started;
	if (*header->release)
		results->runs[run->index].label = results_keep(results, header->release);
}
