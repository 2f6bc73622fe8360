/* The plain table, with tabs or with commas. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/commands.h"
#include "report/export/formats.h"
#include "results/formats/cells.h"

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
	for (uint32_t config = 0; config < results->config_count; config++)
		for (uint32_t place = 0, m;
		     (m = next_chosen(chosen, config, &place)) != NOT_FOUND;) {
			const struct metric *metric = &results->metrics[m];
			const struct series series = results_series(results, m, config);

			for (size_t i = 0; i < series.count; i++) {
				const struct value *value = &series.values[i];

				cell(results->configs[config].name);
				cell(exact_text(results->runs[value->run].number).s);
				cell(metric->name);
				cell(metric->unit);
				cell(better_words[metric->better]);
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
