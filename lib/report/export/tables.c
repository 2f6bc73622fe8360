/* The plain table, with tabs or with commas, and ministat's columns of bare numbers. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/commands.h"
#include "report/export/formats.h"
#include "results/read.h"

/* With glibc; ministat would read the rest of a longer line as another row. */
#define LONGEST_LINE 8190

struct short_text exact_text(double number)
{
	struct short_text text;

	snprintf(text.s, sizeof text.s, "%.15g", number);
	if (strtod(text.s, NULL) != number)
		snprintf(text.s, sizeof text.s, "%.17g", number);
	return text;
}

/*
 * A spreadsheet runs a formula even within quotes, but not after an apostrophe. Between
 * tabs, only text that a reader would take for quoted needs quotes.
 */
void print_cell(const char *text, char separator)
{
	const bool formula = separator == ',' && looks_like_formula(text);
	const bool quoted =
	    formula || (separator == ',' ? strpbrk(text, ",;\"") != NULL : *text == '"');

	fputs(formula ? "\"'" : quoted ? "\"" : "", stdout);
	for (const char *quote; quoted && (quote = strchr(text, '"')); text = quote + 1)
		printf("%.*s\"\"", (int)(quote - text), text);
	printf("%s%s%c", text, quoted ? "\"" : "", separator);
}

void export_table(const struct selection *chosen, char separator)
{
	const struct results *results = chosen->results;

	puts(separator == ',' ? "label,run,metric,unit,better,value"
	                      : "label\trun\tmetric\tunit\tbetter\tvalue");
	for (size_t s = 0; s < chosen->count; s++) {
		const struct column *column = &chosen->columns[s];

		for (size_t i = 0; i < column->series.count; i++) {
			const struct value *value = &column->series.values[i];
			const struct run *run = &results->runs[value->run];
			/* By its id, a run that is read beside its export counts once. */
			const char *id = run_env(run, "id");

			print_cell(results->configs[column->config].name, separator);
			print_cell(id ? id : exact_text(run->number).s, separator);
			print_cell(column->metric->name, separator);
			print_cell(column->metric->unit, separator);
			print_cell(better_words[column->metric->better], separator);
			puts(exact_text(value->number).s);
		}
	}
}

/* ministat knows no empty cell, so a column may end only after those to its right. */
static int longest_first(const void *left, const void *right)
{
	const struct column *a = left, *b = right;

	if (a->series.count != b->series.count)
		return a->series.count > b->series.count ? -1 : 1;
	if (a->config != b->config)
		return a->config < b->config ? -1 : 1;
	return a->metric->position < b->metric->position ? -1 : 1;
}

/* False if it is too long for ministat. Each cell has a tab before it. */
static bool fill_row(char line[LONGEST_LINE + 1], const struct selection *chosen,
                     size_t row)
{
	*line = 0;
	for (size_t i = 0; i < chosen->count && row < chosen->columns[i].series.count;
	     i++)
		if (!append(line, LONGEST_LINE + 1, "\t%s",
		            exact_text(chosen->columns[i].series.values[row].number).s))
			return false;
	return true;
}

bool export_ministat(const struct selection *chosen)
{
	const struct column *columns = chosen->columns;
	char line[LONGEST_LINE + 1];

	if (!chosen->count)
		return true;
	qsort(chosen->columns, chosen->count, sizeof *columns, longest_first);
	for (size_t row = 0; row < columns->series.count; row++)
		if (!fill_row(line, chosen, row)) {
			fprintf(stderr,
			        "osgauge: %zu columns are too many for ministat; choose "
			        "with --only METRIC\n",
			        chosen->count);
			return false;
		}
	for (size_t i = 0; i < chosen->count; i++)
		printf("# column %zu: %s (%.40s) in %.200s\n", i + 1,
		       columns[i].metric->name, columns[i].metric->unit,
		       chosen->results->configs[columns[i].config].name);
	for (size_t row = 0; row < columns->series.count; row++) {
		fill_row(line, chosen, row);
		puts(line + 1);
	}
	if (chosen->count > 1)
		fprintf(stderr,
		        "osgauge: warning: %zu columns; choose one with ministat -C, "
		        "or export one with --only METRIC\n",
		        chosen->count);
	return true;
}
