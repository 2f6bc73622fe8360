#include "results/printed/header.h"

#include <stdlib.h>
#include <string.h>

#define TITLE "^osgauge ?([0-9.]*): +"
#define RUNS "(.*), [0-9]+ +runs?"
#define RUNS_THEN "^[^ ].*, [0-9]+ +runs?"
#define NUMBER "([0-9]+\\.?[0-9]*)"

/* In each, the first brackets hold the fact. */
static const struct {
	const char *key, *pattern;
} facts[] = {
    {"os", "^ +system +([^ ,]+) [^ ,]+ [^ ,]+"},
    {"release", "^ +system +[^ ,]+ ([^ ,]+) [^ ,]+"},
    {"machine", "^ +system +[^ ,]+ [^ ,]+ ([^ ,]+)"},
    {"virtual", "^ +system .*virtual: ([^,]+)"},
    {"cpu", "^ +machine +([^0-9 ][^,]*|[0-9]+[^0-9 ][^,]*)"},
    {"cpus", "^ +machine.* ([0-9]+) CPUs?(,|$)"},
    {"memory", "^ +machine.* ([0-9]+) MiB"},
    {"caches", "^ +machine.* caches ([^,]+)"},
    {"qemu", "^ +guest.* QEMU ([^,]+(, CPU model [^,]+)?)"},
    {"accel", "^ +guest.* ACCEL=([^,]+)"},
    {"counting", "^ +guest.*, by ([^,]+)"},
    {"filesystem", "^ +scratch +([^,]+)"},
    {"note", "^ *NOTE: (.*)"},
    {"profile", RUNS_THEN "[^,]*\\((quick|full)\\)"},
    {"date", RUNS_THEN "[^,]*, (.*)"},
};

bool begins_summary(const char *line)
{
	/* A long title takes two lines. */
	return starts_with(line, "osgauge") &&
	       scan(line,
	            TITLE
	            "([0-9]+ configurations|[^\n]*(\n[> \t]*    [^\n]*)?, [0-9]+ runs?|"
	            "[^\n]*,( [0-9]+)?\n[> \t]*    [0-9 ]*runs?)",
	            NULL);
}

/* Before any configuration is named, a line speaks for all. */
static void set_fact(struct source *source, const struct printed_header *header,
                     const char *key, const char *text)
{
	const bool all = !header->named || header->comparison;

	for (uint32_t i = all ? 0 : header->named - 1;
	     i < (all ? header->count : header->named); i++)
		results_set_env(source->results, header->first_run + i, key, text);
}

static void name_run(struct source *source, struct printed_header *header,
                     const char *name)
{
	struct run *run = &source->results->runs[header->first_run + header->named++];

	if (*name)
		run->label = results_keep(source->results, name);
}

/* The number in the pattern's first brackets, if it is a plausible one; else 0. */
static double number_in(const char *line, const char *pattern)
{
	struct groups found;
	const double number = scan(line, pattern, &found) ? strtod(found.at[1], NULL) : 0;

	return number >= 0.001 && number < 1000 ? number : 0;
}

static void read_basis(struct source *source, struct printed_header *header,
                       const char *line)
{
	const double first = 1000 * number_in(line, ", at " NUMBER " GHz"),
	             second = 1000 * number_in(line, " GHz and " NUMBER " GHz");

	header->undisturbed = strstr(line, "from undisturbed moments");
	for (uint32_t i = 0; i < header->count; i++) {
		source->results->runs[header->first_run + i].looked_for_calm = true;
		if (first > 0)
			header->mhz[i] = i && second > 0 ? second : first;
	}
}

void read_header_line(struct source *source, struct printed_header *header,
                      const char *line)
{
	struct groups found;

	if (starts_with(line, "Figures are from "))
		read_basis(source, header, line);
	if (header->comparison)
		return;
	/* "[2] NAME, 1 run of 11 rounds (quick), 2026-12-25" */
	if (*line != ' ' && header->named < header->count &&
	    scan(line, "^(\\[[0-9]+] )?" RUNS, &found))
		name_run(source, header, found.at[2]);
	const uint32_t meant = header->named - (header->named > 0);
	struct run *run = &source->results->runs[header->first_run + meant];

	for (size_t i = 0; i < COUNT(facts); i++)
		if (scan(line, facts[i].pattern, &found))
			set_fact(source, header, facts[i].key, found.at[1]);
	if (strstr(line, "It ran at "))
		header->mhz[meant] = 1000 * number_in(line, ".* " NUMBER " GHz");
	if (strstr(line, "The machine was "))
		run->wander = number_in(line, "controls within " NUMBER "%") / 100 +
		              number_in(line, "controls within " NUMBER "x");
	run->partial |= starts_with(line + strspn(line, " "), "PARTIAL: ");
}

bool read_title(struct source *source, struct printed_header *header, const char *line)
{
	struct groups title, sides;

	if (!scan(line, TITLE "(([0-9]{1,3}) configurations|.*, [0-9]+ +run.*)", &title))
		return false;
	*header = (struct printed_header){.first_run = source->results->run_count};
	header->comparison =
	    scan(title.at[2], "(.*) against " RUNS "( each| against [^,]*)(,?)", &sides);
	header->count = header->comparison ? 2
	                : *title.at[3]     ? (uint32_t)strtoul(title.at[3], NULL, 10)
	                                   : 1;
	if (!header->count || header->count > MOST_PRINTED_RUNS)
		return false;
	for (uint32_t i = 0; i < header->count; i++) {
		const uint32_t run = add_run(source, file_label(source));

		source->results->runs[run].printed = true;
	}
	set_fact(source, header, "version", title.at[1]);
	if (header->comparison) {
		header->paired = *sides.at[4]; /* ", in pairs" */
		name_run(source, header, sides.at[2]);
		name_run(source, header, sides.at[1]);
	} else {
		read_header_line(source, header, title.at[2]);
	}
	return true;
}

bool add_printed_figure(struct source *source, const struct printed_header *header,
                        const struct metric *metric, struct figure figure,
                        uint32_t config)
{
	struct results *results = source->results;
	const bool is_calm = header->undisturbed && !figure.whole_span &&
	                     !(figure.value.marks & MARK_NO_SPAN);
	const size_t index = results->value_count;

	if (header->undisturbed ? header->mhz[config] == 0 : figure.whole_span)
		return refuse(
		    source,
		    "the line \"Figures are from undisturbed moments, at ... GHz\" "
		    "above this table is cut or wrapped");
	if (!add_measurement(source, header->first_run + config, metric->name,
	                     metric->unit, metric->better, figure.value))
		return false;
	if (is_calm && results->value_count > index) {
		*PUSH(results->calm, results->calm_count) = results->values[index];
		results->calm[results->calm_count - 1].mhz = (float)header->mhz[config];
		results->values[index].marks |= MARK_NO_SPAN;
	}
	return true;
}
