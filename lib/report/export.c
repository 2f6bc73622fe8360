/* Every value, as the plain table. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/commands.h"

/* Quotes only text that a reader would otherwise take for quoted. */
void print_cell(const char *text)
{
	if (*text == '"') {
		putchar('"');
		for (; *text; text++) {
			if (*text == '"')
				putchar('"');
			putchar(*text);
		}
		putchar('"');
	}
	printf("%s\t", text);
}

/* Short where that reads back as the very same number. */
static struct short_text exact_text(double number)
{
	struct short_text text;

	snprintf(text.s, sizeof text.s, "%.15g", number);
	if (strtod(text.s, NULL) != number)
		snprintf(text.s, sizeof text.s, "%.17g", number);
	return text;
}

void export_tsv(const struct results *results)
{
	size_t bounds = 0;

	puts("label\trun\tmetric\tunit\tbetter\tvalue");
	for (uint32_t config = 0; config < results->config_count; config++)
		for (uint32_t m = 0; m < results->order_count; m++) {
			const struct metric *metric =
			    &results->metrics[results->order[m]];
			const struct series series =
			    results_series(results, results->order[m], config);

			for (size_t i = 0; i < series.count; i++) {
				const struct value *value = &series.values[i];

				print_cell(results->configs[config].name);
				printf("%u\t", results->runs[value->run].number);
				print_cell(metric->name);
				print_cell(metric->unit);
				printf("%s\t%s\n", better_words[metric->better],
				       exact_text(value->number).s);
				bounds += (value->marks & MARK_BOUND) != 0;
			}
		}
	if (bounds)
		fprintf(stderr,
		        "osgauge: warning: the table cannot show that %zu of its values "
		        "are upper bounds\n",
		        bounds);
}
