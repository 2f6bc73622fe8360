/* Go's benchmark format: a line per value. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "report/export/formats.h"

/* Fields end at any Unicode blank, so all but visible ASCII is written as %XX. */
static const char *field(const char *text)
{
	const size_t size = 3 * strlen(text) + 1;
	char *escaped = lasting(size, 1);

	for (; *text; text++)
		append(escaped, size, *text > ' ' && *text < 0x7f ? "%c" : "%%%02X",
		       *text & 0xff);
	return escaped;
}

/* Go takes no name that goes on in lower case, and reads a final "-8" as CPUs. */
static const char *name_of(const struct metric *metric)
{
	const char *name = field(metric->name), *dash = strrchr(name, '-');
	const bool counts = dash && dash[1] && !dash[1 + strspn(dash + 1, "0123456789")];

	return kept("Benchmark%c%s%s", toupper(*name & 0xff), name + 1,
	            counts ? "_" : "");
}

static const char *unit_of(const char *unit)
{
	return field(!strcmp(unit, "ns") ? "ns/op" : *unit ? unit : "units");
}

/* The format gives a direction to a unit. Metrics that disagree get comments. */
static void print_directions(const struct selection *chosen)
{
	struct dictionary units = {0}, lines = {0};

	for (size_t s = 0; s < chosen->count; s++)
		add_once(words_under(&units, chosen->columns[s].metric->unit),
		         better_words[chosen->columns[s].metric->better]);
	for (size_t s = 0; s < chosen->count; s++) {
		const struct metric *metric = chosen->columns[s].metric;
		const char *word = better_words[metric->better];
		const char *line =
		    metric->better != BETTER_NONE &&
		            words_under(&units, metric->unit)->count == 1
		        ? kept("Unit %s better=%s", unit_of(metric->unit), word)
		        : kept("# better=%s %s", word, metric->name);

		if (dictionary_add_new(&lines, line))
			puts(line);
	}
	dictionary_free(&units);
	dictionary_free(&lines);
}

/* A "key: value" line that differs between files would split benchstat's tables. */
static void print_environment(const struct results *results, const struct config *config)
{
	const struct run *run = &results->runs[config->runs[0]];

	printf("\n%slabel: %s\n", results->config_count > 1 ? "" : "# ", config->name);
	for (uint32_t i = 0; i < run->env_count; i++)
		if (!matches_any(run->env[i].key, "label id"))
			printf("# %s: %s\n", run->env[i].key, run->env[i].text);
}

void export_benchstat(const struct selection *chosen)
{
	const struct results *results = chosen->results;
	const char *last_id = NULL;

	print_directions(chosen);
	for (size_t s = 0; s < chosen->count; s++) {
		const struct column *column = &chosen->columns[s];
		const char *name = name_of(column->metric),
		           *unit = unit_of(column->metric->unit);

		if (!s || column->config != column[-1].config)
			print_environment(results, &results->configs[column->config]);
		for (size_t i = 0; i < column->series.count; i++) {
			const struct value *value = &column->series.values[i];
			const char *id = run_env(&results->runs[value->run], "id");

			/* It holds for the values below, up to the next. */
			if (id != last_id)
				printf("# id:%s%s\n", id ? " " : "", id ? id : "");
			last_id = id;
			printf("%s 1 %s %s\n", name, exact_text(value->number).s, unit);
		}
	}
}
