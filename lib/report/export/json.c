/* All that was read, as one JSON object. */
#include <stdio.h>
#include <string.h>

#include "judge/estimate.h"
#include "report/export/formats.h"

/* Markup is escaped too, so that the output is safe inside a web page. */
static const char *quoted(const char *text)
{
	char *all = lasting(strlen(text) + 1, sizeof "\\ufffd"), *end = all;

	*end++ = '"';
	for (const char *start = text; *text; start = text) {
		const uint32_t code = next_character(&text);

		if (code < ' ' || code == NO_CHARACTER || strchr("<>&\"\\", *start))
			end += snprintf(end, sizeof "\\ufffd", "\\u%04x", code);
		else
			end = stpncpy(end, start, (size_t)(text - start));
	}
	*end = '"';
	return all;
}

static const char *comma(size_t index)
{
	return index ? "," : "";
}

static void print_values(const struct results *results, const struct column *column,
                         enum basis basis)
{
	const struct series series =
	    results_series_by(results, (uint32_t)(column->metric - results->metrics),
	                      column->config, basis);

	printf("\"median\": %s, \"values\": [", exact_text(estimate_of(series).figure).s);
	for (size_t i = 0; i < series.count; i++) {
		const struct value *value = &series.values[i];

		printf("%s\n    {\"run\": %u", comma(i),
		       results->runs[value->run].number);
		if (value->round)
			printf(", \"round\": %d", value->round);
		if (basis == UNDISTURBED)
			printf(", \"measured_mhz\": %.6g", (double)value->mhz);
		printf(", \"value\": %s%s%s%s}", exact_text(value->number).s,
		       value->marks & MARK_BUSY ? ", \"busy\": true" : "",
		       value->marks & MARK_PAGED ? ", \"paged\": true" : "",
		       value->marks & MARK_BOUND ? ", \"bound\": true" : "");
	}
	putchar(']');
}

static void print_metric(const struct results *results, const struct column *column)
{
	const struct metric *metric = column->metric;
	const bool calm = metric->basis == UNDISTURBED;

	printf("\n   {\"metric\": %s, \"unit\": %s, \"better\": \"%s\",\n",
	       quoted(metric->name), quoted(metric->unit), better_words[metric->better]);
	printf("    \"role\": \"%s\", \"section\": %s, \"title\": %s,\n",
	       role_words[metric->role], quoted(metric->section), quoted(metric->label));
	printf("    \"basis\": \"%s\"", calm ? "undisturbed" : "whole_span");
	if (calm)
		printf(", \"mhz\": %.6g, \"clock_slope\": %.3g",
		       results->configs[column->config].shown_mhz, metric->clock_slope);
	fputs(",\n    ", stdout);
	print_values(results, column, metric->basis);
	if (calm) {
		fputs(",\n    \"whole_span\": {", stdout);
		print_values(results, column, WHOLE_SPAN);
	}
	fputs(calm ? "}}" : "}", stdout);
}

static void print_runs(const struct results *results, const struct config *config)
{
	for (uint32_t r = 0; r < config->run_count; r++) {
		const struct run *run = &results->runs[config->runs[r]];

		printf("%s\n   {\"run\": %u, \"partial\": %s, \"env\": {", comma(r),
		       run->number, run->partial ? "true" : "false");
		for (uint32_t i = 0; i < run->env_count; i++)
			printf("%s\n    %s: %s", comma(i), quoted(run->env[i].key),
			       quoted(run->env[i].text));
		fputs("}}", stdout);
	}
}

void export_json(const struct selection *chosen)
{
	const struct results *results = chosen->results;
	size_t next = 0;

	fputs("{\"osgauge_export\": 1,\n\"configurations\": [", stdout);
	for (uint32_t c = 0; c < results->config_count; c++) {
		printf("%s\n {\"label\": %s,\n  \"runs\": [", comma(c),
		       quoted(results->configs[c].name));
		print_runs(results, &results->configs[c]);
		fputs("],\n  \"metrics\": [", stdout);
		for (size_t i = 0;
		     next < chosen->count && chosen->columns[next].config == c; i++) {
			fputs(comma(i), stdout);
			print_metric(results, &chosen->columns[next++]);
		}
		fputs("]}", stdout);
	}
	fputs("],\n\"remarks\": [", stdout);
	for (size_t i = 0; i < results->remark_count; i++) {
		const struct remark *remark = &results->remarks[i];
		const struct run *run = &results->runs[remark->run];

		printf("%s\n {\"kind\": \"%s\", \"label\": %s, \"run\": %u, \"metric\": "
		       "%s, \"text\": %s}",
		       comma(i), remark_words[remark->kind],
		       quoted(results->configs[run->config].name), run->number,
		       quoted(remark->name), quoted(remark->text));
	}
	puts("]}");
}
