#include "results/printed/header.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define AGAINST " against "

/* The ", 3 runs" that ends a configuration's name, or NULL. */
static char *find_runs(char *line)
{
	char *found = NULL;

	for (char *at = strstr(line, ", "); at; at = strstr(at + 1, ", ")) {
		const size_t digits = strspn(at + 2, DIGITS);

		if (digits && starts_with(at + 2 + digits, " run"))
			found = at;
	}
	return found;
}

/* How many configurations "3 configurations" announces, or 0. */
static uint32_t announced(const char *text)
{
	char *end;
	const unsigned long count = strtoul(text, &end, 10);

	return count <= MOST_PRINTED_RUNS && starts_with(end, " configurations")
	           ? (uint32_t)count
	           : 0;
}

bool begins_summary(const char *line)
{
	if (!starts_with(line, "osgauge"))
		return false;
	const char *second = line_after(line), *text = second + strspn(second, QUOTING);
	char title[400] = "";

	append(title, sizeof title, "%.*s", (int)strcspn(line, "\n"), line);
	/* A long title takes two lines. */
	if (text - second >= 4 && starts_with(text - 4, "    "))
		append(title, sizeof title, " %.*s", (int)strcspn(text, "\n"), text);
	char *rest = title + strlen("osgauge");

	rest += strspn(rest, " ." DIGITS);
	return starts_with(rest, ": ") && (announced(rest + 2) || find_runs(rest));
}

/* Before any configuration is named, a line speaks for all. */
static uint32_t first_meant(const struct printed_header *header)
{
	return header->named && !header->comparison ? header->named - 1 : 0;
}

static uint32_t end_of_meant(const struct printed_header *header)
{
	return header->named ? header->named : header->count;
}

static void set_fact(struct source *source, const struct printed_header *header,
                     const char *key, const char *text)
{
	for (uint32_t i = first_meant(header); i < end_of_meant(header); i++)
		results_set_env(source->results, header->first_run + i, key, text);
}

static void name_run(struct source *source, struct printed_header *header,
                     const char *name)
{
	struct run *run = &source->results->runs[header->first_run + header->named++];

	if (*name)
		run->label = results_keep(source->results, name);
}

/* "NAME, 1 run of 11 rounds (quick), 2026-12-25" */
static void read_config(struct source *source, struct printed_header *header, char *line)
{
	char *runs = find_runs(line);

	if (!runs || header->named == header->count)
		return;
	*runs++ = 0;
	name_run(source, header, line);
	set_fact(source, header, "profile",
	         strstr(runs, "(quick)")  ? "quick"
	         : strstr(runs, "(full)") ? "full"
	                                  : "");
	if (strstr(runs, ", "))
		set_fact(source, header, "date", strstr(runs, ", ") + 2);
}

bool read_title(struct source *source, struct printed_header *header, char *line)
{
	char *colon = strchr(line, ':'),
	     *rest = colon ? colon + 1 + (colon[1] == ' ') : line;
	char *runs = find_runs(rest);
	char *against = strstr(rest, AGAINST);

	if (!colon || (!runs && !announced(rest)))
		return false;
	*colon = 0;
	*header = (struct printed_header){.first_run = source->results->run_count};
	header->comparison = runs && against && against + strlen(AGAINST) <= runs &&
	                     (strstr(runs, " each") || strstr(runs, AGAINST));
	header->count = header->comparison         ? 2
	                : runs || !announced(rest) ? 1
	                                           : announced(rest);
	for (uint32_t i = 0; i < header->count; i++) {
		const uint32_t run = add_run(source, file_label(source));

		source->results->runs[run].printed = true;
	}
	set_fact(source, header, "version", trim(line + strlen("osgauge")));
	if (!header->comparison) {
		read_config(source, header, rest);
		return true;
	}
	header->paired = strchr(runs + 1, ','); /* "in pairs" may be wrapped off */
	*runs = *against = 0;
	name_run(source, header, against + strlen(AGAINST));
	name_run(source, header, rest);
	return true;
}

/* A part of a header line is known by its topic and by the words around it. */
static void read_part(struct source *source, const struct printed_header *header,
                      const char *topic, char *part, bool first)
{
	static const struct {
		const char *topic, *before, *after, *key;
	} forms[] = {
	    {"system", "virtual: ", "", "virtual"}, {"machine", "", " CPUs", "cpus"},
	    {"machine", "", " CPU", "cpus"},        {"machine", "", " MiB", "memory"},
	    {"machine", "caches ", "", "caches"},   {"guest", "QEMU ", "", "qemu"},
	    {"guest", "ACCEL=", "", "accel"},       {"scratch", "", "", "filesystem"},
	};
	static const char *const system_keys[] = {"os", "release", "machine"};
	char words[COUNT(system_keys)][100];

	for (size_t i = 0; i < COUNT(forms); i++) {
		char *text = part + strlen(forms[i].before);
		const size_t after = strlen(forms[i].after);

		if (strcmp(topic, forms[i].topic) != 0 ||
		    !starts_with(part, forms[i].before) || strlen(text) <= after ||
		    strcmp(text + strlen(text) - after, forms[i].after) != 0 ||
		    (after && strspn(text, DIGITS) != strlen(text) - after))
			continue;
		text[strlen(text) - after] = 0;
		set_fact(source, header, forms[i].key, text);
		return;
	}
	if (first && !strcmp(topic, "machine"))
		set_fact(source, header, "cpu", part);
	/* Of fewer words, nothing says which is which. */
	if (first && !strcmp(topic, "system") &&
	    sscanf(part, "%99s %99s %99s", words[0], words[1], words[2]) == 3)
		for (size_t i = 0; i < COUNT(system_keys); i++)
			set_fact(source, header, system_keys[i], words[i]);
}

static void read_facts(struct source *source, const struct printed_header *header,
                       char *line)
{
	char *parts = strchr(line, ' '), *rest = NULL;

	if (!parts)
		return;
	*parts++ = 0;
	for (char *part = strtok_r(parts, ",", &rest); part;
	     part = strtok_r(NULL, ",", &rest))
		read_part(source, header, line, trim(part), part == parts);
}

/* The number after the last of these words in the line, if this unit follows; else 0. */
static double number_after(const char *line, const char *words, const char *unit)
{
	double found = 0;

	for (const char *at = strstr(line, words); at; at = strstr(at + 1, words)) {
		char *end;
		const double number = strtod(at + strlen(words), &end);

		if (starts_with(end, unit) && number >= 0.001 && number < 1000)
			found = number;
	}
	return found;
}

static void read_basis(struct source *source, struct printed_header *header,
                       const char *line)
{
	const double first = 1000 * number_after(line, ", at ", " GHz"),
	             second = 1000 * number_after(line, " GHz and ", " GHz");

	header->undisturbed = strstr(line, "from undisturbed moments");
	for (uint32_t i = 0; i < header->count; i++) {
		source->results->runs[header->first_run + i].looked_for_calm = true;
		if (first > 0)
			header->mhz[i] = i && second > 0 ? second : first;
	}
}

void read_header_line(struct source *source, struct printed_header *header, char *line)
{
	const bool indented = *line == ' ';
	const uint32_t meant = first_meant(header);
	struct run *run = &source->results->runs[header->first_run + meant];

	line = trim(line);
	if (starts_with(line, "Figures are from ")) {
		read_basis(source, header, line);
	} else if (header->comparison) {
		return;
	} else if (starts_with(line, "It ran at ")) {
		header->mhz[meant] =
		    1000 * number_after(line,
		                        strstr(line, "converted to ") ? "converted to "
		                                                      : "ran at ",
		                        " GHz");
	} else if (starts_with(line, "The machine was ")) {
		run->wander = number_after(line, "controls within ", "%") / 100 +
		              number_after(line, "controls within ", "x");
	} else if (starts_with(line, "NOTE: ")) {
		set_fact(source, header, "note", line + strlen("NOTE: "));
	} else if (starts_with(line, "PARTIAL: ")) {
		run->partial = true;
	} else if (indented) {
		read_facts(source, header, line);
	} else {
		char number[16] = "";

		append(number, sizeof number, "[%u] ", header->named + 1);
		read_config(source, header,
		            line + (starts_with(line, number) ? strlen(number) : 0));
	}
}
