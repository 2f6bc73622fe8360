/* The lines above a table's rows, which become its runs and columns. */
#include <stdlib.h>
#include <string.h>

#include "results/printed/printed.h"

#define TITLE "^osgauge ?([0-9.]*): *"
#define TWO_SIDES TITLE "(.*) against (.*): +[0-9]+ (failed|worse)"
#define MANY_SIDES TITLE "([0-9]+) sides against (.*):($| \\[2])"
#define OLD_SIDES TITLE "(.*) against (.*), [0-9]+ +runs?( each| against [^,]*)(,?)"
#define NO_SIDES TITLE "(([0-9]+) configurations|.*, [0-9]+ +runs?.*)"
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

static char *take_joined(void)
{
	char *joined = kept("%s", take_line());

	while (strspn(source.at, " ") >= HANGING && strlen(joined) < LONGEST_TEXT)
		joined = kept("%s %s", joined, trim(take_line()));
	return joined;
}

bool begins_printed(const char *line)
{
	return starts_with(line, "osgauge") &&
	       scan(line, TITLE "([^\n]*\n[> \t]*    )*[^\n]*[0-9][\n> \t]+"
	                        "(runs?|configurations|failed|worse|sides against)");
}

static void add_runs(enum form form, uint64_t count)
{
	if (!count || count > MOST_PRINTED_RUNS)
		refuse("a table is read only if it has 1 to %d configurations",
		       MOST_PRINTED_RUNS);
	printed = (struct printed_table){form, .first_run = source.results->run_count,
	                                 .count = (uint32_t)count, .configs = {0, 1}};
	printed.columns = count == (form == SUMMARY ? 1 : 2) ? printed.count : 0;
	while (count--) {
		struct run *run = run_at(add_run(NULL));

		run->printed = run->left_out = true; /* until it has a figure */
	}
}

static void name_next_run(const char *name)
{
	set_label(printed.first_run + printed.named++, name);
}

const char *read_title(void)
{
	const char *title = take_joined();
	char **found;

	if ((found = scan(title, MANY_SIDES))) {
		add_runs(COMPARISON,
		         min_u64(strtoul(found[2], NULL, 10), MOST_PRINTED_RUNS - 1) + 1);
		name_next_run(found[3]);
		while (printed.named < printed.count &&
		       starts_with(source.at, kept("  [%u] ", printed.named + 1)))
			name_next_run(capture(take_joined(), "^ +[^ ]+(.*):"));
		/* Of very many sides, the mail names only the first. */
		while (printed.named < printed.count)
			name_next_run(kept("[%u]", printed.named + 1));
	} else if ((found = scan(title, TWO_SIDES)) || (found = scan(title, OLD_SIDES))) {
		add_runs(matches_any(found[4], "failed worse") ? COMPARISON
		                                               : OLD_COMPARISON,
		         2);
		printed.paired = *found[5]; /* ", in pairs" */
		name_next_run(found[3]);
		name_next_run(found[2]);
	} else if ((found = scan(title, NO_SIDES))) {
		add_runs(SUMMARY, *found[3] ? strtoul(found[3], NULL, 10) : 1);
		read_header_line(found[2]);
	} else {
		refuse(WRAPPED);
	}
	for (uint32_t i = 0; i < printed.count; i++)
		set_fact(printed.first_run + i, "version", found[1]);
	return title;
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
	if (starts_with(line, "Figures are from "))
		read_basis(line);
	/* A comparison's notes are of one side or the other. */
	if (printed.form != SUMMARY &&
	    !scan(line, "^  (system|machine|guest) |Each side| run.* against [0-9]"))
		return;
	/* Counts do not drift, so their pairs are as good as any. */
	printed.paired |= strstr(line, ", in pairs") && !starts_with(line, "Counted");
	/* "[2] NAME, 1 run of 11 rounds (quick), 2026-12-25" */
	char **named = scan(line, "^(\\[[0-9]+] )?(.*), [0-9]+ +runs?");

	if (named && *line != ' ' && printed.named < printed.count)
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
	printed.across = NULL;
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
	    is_repeat(kept("%s %s %g %s", run_at(run)->label, metric->name,
	                   figure.value.number, metric->unit)))
		return;
	struct value *value = add_measurement(run, metric->name, metric->unit,
	                                      metric->better, figure.value);

	run_at(run)->left_out &= !value;
	if (!value || !printed.undisturbed || figure.whole_span ||
	    value->marks & MARK_NO_SPAN)
		return;
	struct value *calm = PUSH(results->calm, results->calm_count);

	*calm = *value;
	calm->mhz = (float)printed.mhz[config];
	value->marks |= MARK_NO_SPAN;
}
