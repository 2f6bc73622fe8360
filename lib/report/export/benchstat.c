/* Go's benchmark format: a line per value. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/export/formats.h"

/* Fields end at any Unicode blank, so all but visible ASCII is written as %XX. */
static void print_field(const char *text)
{
	for (; *text; text++)
		printf(*text > ' ' && *text < 0x7f ? "%c" : "%%%02X", *text & 0xff);
}

static void print_name(const char *name)
{
	const char *dash = strrchr(name, '-');

	/* Go takes no name that goes on in lower case. */
	fputs("Benchmark", stdout);
	if (islower((unsigned char)*name))
		putchar(toupper((unsigned char)*name++));
	print_field(name);
	/* A final "-8" would be read as a count of CPUs. */
	if (dash && dash[1] && !dash[1 + strspn(dash + 1, "0123456789")])
		putchar('_');
}

static void print_unit(const char *unit)
{
	print_field(!strcmp(unit, "ns") ? "ns/op" : *unit ? unit : "units");
}

/* The format gives a direction to a unit, so its metrics must agree. */
static void print_directions(const struct selection *chosen)
{
	struct dictionary units = {0}, said = {0};
	enum better *directions = allocate(chosen->count, sizeof *directions);

	for (size_t s = 0; s < chosen->count; s++) {
		const struct metric *metric = chosen->columns[s].metric;
		const uint32_t known = units.count,
		               unit = dictionary_add(&units, metric->unit);

		directions[unit] = unit == known || directions[unit] == metric->better
		                       ? metric->better
		                       : BETTER_NONE;
	}
	/* What the format cannot say is a comment, for our own reader. */
	for (size_t s = 0; s < chosen->count; s++) {
		const struct metric *metric = chosen->columns[s].metric;

		if (directions[dictionary_find(&units, metric->unit)] == BETTER_NONE &&
		    dictionary_add_new(&said, metric->name))
			printf("# better=%s %s\n", better_words[metric->better],
			       metric->name);
	}
	for (uint32_t i = 0; i < units.count; i++) {
		if (directions[i] == BETTER_NONE)
			continue;
		fputs("Unit ", stdout);
		print_unit(units.words[i]);
		printf(" better=%s\n", better_words[directions[i]]);
	}
	free(directions);
	dictionary_free(&units);
	dictionary_free(&said);
}

/* A "key: value" line that differs between files would split benchstat's tables. */
static void print_environment(const struct results *results, const struct config *config)
{
	const struct run *run = &results->runs[config->runs[0]];

	printf("\n%slabel: %s\n", results->config_count > 1 ? "" : "# ", config->name);
	for (uint32_t i = 0; i < run->env_count; i++)
		if (strcmp(run->env[i].key, "label") != 0 &&
		    strcmp(run->env[i].key, "id") != 0)
			printf("# %s: %s\n", run->env[i].key, run->env[i].text);
}

bool export_benchstat(const struct selection *chosen)
{
	const struct results *results = chosen->results;
	const char *last_id = NULL;

	print_directions(chosen);
	for (size_t s = 0; s < chosen->count; s++) {
		const struct column *column = &chosen->columns[s];

		if (!s || column->config != column[-1].config)
			print_environment(results, &results->configs[column->config]);
		for (size_t i = 0; i < column->series.count; i++) {
			const struct value *value = &column->series.values[i];
			const char *id = run_env(&results->runs[value->run], "id");

			/* It holds for the values below, up to the next. */
			if (id != last_id)
				printf("# id:%s%s\n", id ? " " : "", id ? id : "");
			last_id = id;
			print_name(column->metric->name);
			printf(" 1 %s ", exact_text(value->number).s);
			print_unit(column->metric->unit);
			putchar('\n');
		}
	}
	return true;
}
