/* All that was read, as one JSON object. */
#include <stdio.h>
#include <string.h>

#include "judge/estimate.h"
#include "report/export/formats.h"
#include "report/utf8.h"

/* Markup is escaped too, so that the output is safe inside a web page. */
static void print_string(const char *text)
{
	putchar('"');
	while (*text) {
		const size_t length = utf8_length(text);

		if (!length)
			fputs("\\ufffd", stdout);
		else if (*text == '"' || *text == '\\')
			printf("\\%c", *text);
		else if ((unsigned char)*text < ' ' || strchr("<>&", *text))
			printf("\\u%04x", (unsigned)*text);
		else
			fwrite(text, 1, length, stdout);
		text += length ? length : 1;
	}
	putchar('"');
}

static void print_member(const char *before, const char *key, const char *text)
{
	fputs(before, stdout);
	print_string(key);
	fputs(": ", stdout);
	print_string(text);
}

static const char *comma(size_t index)
{
	return index ? "," : "";
}

static void print_run(const struct run *run)
{
	printf("\n   {\"run\": %u, \"partial\": %s, \"env\": {", run->number,
	       run->partial ? "true" : "false");
	for (uint32_t i = 0; i < run->env_count; i++)
		print_member(i ? ",\n    " : "\n    ", run->env[i].key, run->env[i].text);
	fputs("}}", stdout);
}

static void print_value(const struct results *results, const struct value *value,
                        enum basis basis)
{
	printf("\n    {\"run\": %u", results->runs[value->run].number);
	if (value->round)
		printf(", \"round\": %d", value->round);
	if (basis == UNDISTURBED)
		printf(", \"measured_mhz\": %.6g", (double)value->mhz);
	printf(", \"value\": %s%s%s%s}", exact_text(value->number).s,
	       value->marks & MARK_BUSY ? ", \"busy\": true" : "",
	       value->marks & MARK_PAGED ? ", \"paged\": true" : "",
	       value->marks & MARK_BOUND ? ", \"bound\": true" : "");
}

static void print_values(const struct results *results, uint32_t metric, uint32_t config,
                         enum basis basis)
{
	const struct series series = results_series_by(results, metric, config, basis);

	printf("\"median\": %s, \"values\": [", exact_text(estimate_of(series).median).s);
	for (size_t i = 0; i < series.count; i++) {
		fputs(comma(i), stdout);
		print_value(results, &series.values[i], basis);
	}
	putchar(']');
}

static void print_metric(const struct results *results, const struct column *column)
{
	static const char *const roles[] = {"headline", "detail", "beside", "control"};
	const struct metric *metric = column->metric;
	const uint32_t index = (uint32_t)(metric - results->metrics),
	               config = column->config;

	print_member("\n   {", "metric", metric->name);
	print_member(", ", "unit", metric->unit);
	print_member(", ", "better", better_words[metric->better]);
	print_member(",\n    ", "role", roles[metric->role]);
	print_member(", ", "section", metric->section);
	print_member(", ", "title", metric->label);
	print_member(",\n    ", "basis",
	             metric->basis == UNDISTURBED ? "undisturbed" : "whole_span");
	if (metric->basis == UNDISTURBED)
		printf(", \"mhz\": %.6g, \"clock_slope\": %.3g",
		       results->configs[config].shown_mhz, metric->clock_slope);
	fputs(",\n    ", stdout);
	print_values(results, index, config, metric->basis);
	if (metric->basis == UNDISTURBED) {
		fputs(",\n    \"whole_span\": {", stdout);
		print_values(results, index, config, WHOLE_SPAN);
		putchar('}');
	}
	putchar('}');
}

/* Its columns begin at *next, which is moved past them. */
static void print_config(const struct selection *chosen, uint32_t index, size_t *next)
{
	const struct results *results = chosen->results;
	const struct config *config = &results->configs[index];

	print_member("\n {", "label", config->name);
	fputs(",\n  \"runs\": [", stdout);
	for (uint32_t i = 0; i < config->run_count; i++) {
		fputs(comma(i), stdout);
		print_run(&results->runs[config->runs[i]]);
	}
	fputs("],\n  \"metrics\": [", stdout);
	for (size_t i = 0;
	     *next < chosen->count && chosen->columns[*next].config == index; i++) {
		fputs(comma(i), stdout);
		print_metric(results, &chosen->columns[(*next)++]);
	}
	fputs("]}", stdout);
}

static void print_remark(const struct results *results, const struct remark *remark)
{
	static const char *const kinds[] = {"fail", "skip", "note"};
	const struct run *run = &results->runs[remark->run];

	print_member("\n {", "kind", kinds[remark->kind]);
	print_member(", ", "label", results->configs[run->config].name);
	printf(", \"run\": %u", run->number);
	print_member(", ", "metric", remark->name);
	print_member(", ", "text", remark->text);
	putchar('}');
}

bool export_json(const struct selection *chosen)
{
	const struct results *results = chosen->results;
	size_t next = 0;

	fputs("{\"osgauge_export\": 1,\n\"configurations\": [", stdout);
	for (uint32_t i = 0; i < results->config_count; i++) {
		fputs(comma(i), stdout);
		print_config(chosen, i, &next);
	}
	fputs("],\n\"remarks\": [", stdout);
	for (size_t i = 0; i < results->remark_count; i++) {
		fputs(comma(i), stdout);
		print_remark(results, &results->remarks[i]);
	}
	puts("]}");
	return true;
}
