/* The lines above a table's rows, which become its runs and columns. */
#include <stdlib.h>
#include <string.h>

#include "results/printed/printed.h"

#define RUNS_THEN "^[^ ].*, [0-9]+ +runs?"
#define NUMBER "([0-9]+\\.?[0-9]*)"

struct printed_table printed;

/* In each, the first brackets hold the fact. */
static const struct fact facts[] = {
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
    {"profile", "[0-9] +runs? [^,]*\\((quick|full)\\)"},
    {"date", RUNS_THEN "[^,]*, (.*)"},
};

static const char *join_hanging(const char *line, char **joined)
{
	const char *text = line + strspn(line, QUOTING);

	*joined = kept("%.*s", (int)strcspn(line, "\n"), line);
	for (;; *joined = kept("%s %s", *joined, up_to(text, "\n"))) {
		line = line_after(text);
		text = line + strspn(line, QUOTING);
		if (text - line < HANGING || !starts_with(text - HANGING, "    ") ||
		    *text == '\n' || strlen(*joined) > LONGEST_TEXT)
			return line;
	}
}

char *joined_at(const char *line)
{
	char *joined;

	join_hanging(line, &joined);
	return joined;
}

char *take_joined(void)
{
	char *joined;

	for (const char *end = join_hanging(source.at, &joined); source.at < end;)
		take_line();
	flatten(joined);
	return joined;
}

void begin_printed(enum form form, uint32_t count)
{
	printed = (struct printed_table){form, .first_run = source.results->run_count,
	                                 .count = count, .configs = {0, 1}};
	printed.columns = form == SUMMARY ? count == 1 : count == 2 ? 2 : 0;
	if (!count || count > MOST_PRINTED_RUNS)
		refuse("a table is read only if it has 1 to %d configurations",
		       MOST_PRINTED_RUNS);
	while (count--)
		run_at(add_run(NULL))->printed = true;
}

void name_next_run(const char *name)
{
	set_label(printed.first_run + printed.named++, name);
}

/* The number in the pattern's first brackets, if it is a plausible one; else 0. */
static double number_in(const char *line, const char *pattern)
{
	const double number = strtod(capture(line, pattern), NULL);

	return number >= 0.001 && number < 1000 ? number : 0;
}

static void read_basis(const char *line)
{
	const double first = 1000 * number_in(line, ", at " NUMBER " GHz"),
	             second = 1000 * number_in(line, " GHz and " NUMBER " GHz");

	printed.undisturbed = strstr(line, "from undisturbed moments");
	for (uint32_t i = 0; i < printed.count; i++) {
		run_at(printed.first_run + i)->looked_for_calm = true;
		if (first > 0)
			printed.mhz[i] = i && second > 0 ? second : first;
	}
}

void read_header_line(const char *line)
{
	/* "[2] NAME, 1 run of 11 rounds (quick), 2026-12-25" */
	char **named = scan(line, "^(\\[[0-9]+] )?(.*), [0-9]+ +runs?");

	if (named && *line != ' ' && printed.form == SUMMARY &&
	    printed.named < printed.count)
		name_next_run(named[2]);
	/* In a summary, a line speaks for the configuration that was named last, if any.
	 */
	const bool all = printed.form != SUMMARY || !printed.named;
	const uint32_t first = all ? 0 : printed.named - 1;
	struct run *run = run_at(printed.first_run + first);

	for (size_t i = 0; i < COUNT(facts); i++) {
		const char *text = capture(line, facts[i].text);

		for (uint32_t k = first;
		     *text && k < (all ? printed.count : printed.named); k++)
			set_fact(printed.first_run + k, facts[i].key, text);
	}
	if (starts_with(line, "Figures are from "))
		read_basis(line);
	if (strstr(line, "It ran at "))
		printed.mhz[first] = 1000 * number_in(line, ".* " NUMBER " GHz");
	if (strstr(line, "The machine was "))
		run->wander = number_in(line, "controls within " NUMBER "%") / 100 +
		              number_in(line, "controls within " NUMBER "x");
	run->partial |= starts_with(line + strspn(line, " "), "PARTIAL: ");
}

/* How many configurations, from this one on, the whole text names or numbers; or 0. */
static uint32_t count_named(const char *text, uint32_t first)
{
	uint32_t i = first;

	for (; *(text += strspn(text, " ")); i++) {
		if (i == printed.count || i - first == MOST_COLUMNS)
			return 0;
		const char *number = *text == '[' ? kept("[%u]", i + 1) : " ",
		           *name = starts_with(text, number)
		                       ? number
		                       : run_at(printed.first_run + i)->label;

		if (!starts_with(text, name) || !strchr(" ", text[strlen(name)]))
			return 0;
		text += strlen(name);
	}
	return i - first;
}

uint32_t config_named(const char *text)
{
	for (uint32_t i = 0; i < printed.count; i++)
		if (count_named(text, i))
			return i;
	return NOT_FOUND;
}

bool take_column_heads(const char *line)
{
	const uint32_t first = config_named(line);

	if (first == NOT_FOUND)
		return false;
	printed.columns = count_named(line, first);
	for (uint32_t i = 0; i < printed.columns; i++)
		printed.configs[i] = first + i;
	return true;
}

void add_printed_figure(const struct metric *metric, struct figure figure,
                        uint32_t config)
{
	struct results *results = source.results;
	const uint32_t run = printed.first_run + config;

	if (printed.undisturbed ? printed.mhz[config] == 0 : figure.whole_span)
		refuse(
		    "the line \"Figures are from undisturbed moments, at ... GHz\" above "
		    "this table is cut or wrapped");
	/* Each of several comparisons shows their common base, and a reply quotes them.
	 */
	if (printed.form != SUMMARY &&
	    is_repeat("%s %s %g %s", run_at(run)->label, metric->name,
	              figure.value.number, metric->unit))
		return;
	struct value *value = add_measurement(run, metric->name, metric->unit,
	                                      metric->better, figure.value);

	if (!value || !printed.undisturbed || figure.whole_span ||
	    value->marks & MARK_NO_SPAN)
		return;
	struct value *calm = PUSH(results->calm, results->calm_count);

	*calm = *value;
	calm->mhz = (float)printed.mhz[config];
	value->marks |= MARK_NO_SPAN;
}
