/* The plain table, with tabs or with commas. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/commands.h"
#include "report/export/formats.h"
#include "results/read.h"

struct short_text exact_text(double number)
{
	struct short_text text;

	snprintf(text.s, sizeof text.s, "%.15g", number);
	if (strtod(text.s, NULL) != number)
		snprintf(text.s, sizeof text.s, "%.17g", number);
	return text;
}

static void print_quoted(const char *prefix, const char *text)
{
	printf("\"%s", prefix);
	for (; *text; text++) {
		if (*text == '"')
			putchar('"');
		putchar(*text);
	}
	putchar('"');
}

/* Quotes only text that a reader would otherwise take for quoted. */
void print_cell(const char *text)
{
	if (*text == '"')
		print_quoted("", text);
	else
		fputs(text, stdout);
	putchar('\t');
}

/* A spreadsheet runs a formula even within quotes, but not after an apostrophe. */
static void print_csv_cell(const char *text)
{
	const bool formula = looks_like_formula(text);

	if (formula || strpbrk(text, ",;\""))
		print_quoted(formula ? "'" : "", text);
	else
		fputs(text, stdout);
	putchar(',');
}

static bool print_table(const struct selection *chosen, void (*cell)(const char *text))
{
	static const char *const heads[] = {"label", "run", "metric", "unit", "better"};
	const struct results *results = chosen->results;

	for (size_t i = 0; i < COUNT(heads); i++)
		cell(heads[i]);
	puts("value");
	for (size_t s = 0; s < chosen->count; s++) {
		const struct column *column = &chosen->columns[s];

		for (size_t i = 0; i < column->series.count; i++) {
			const struct value *value = &column->series.values[i];
			const struct run *run = &results->runs[value->run];
			/* By its id, a run that is read beside its export counts once. */
			const char *id = run_env(run, "id");

			cell(results->configs[column->config].name);
			cell(id ? id : exact_text(run->number).s);
			cell(column->metric->name);
			cell(column->metric->unit);
			cell(better_words[column->metric->better]);
			puts(exact_text(value->number).s);
		}
	}
	return true;
}

bool export_tsv(const struct selection *chosen)
{
	return print_table(chosen, print_cell);
}

bool export_csv(const struct selection *chosen)
{
	return print_table(chosen, print_csv_cell);
}
