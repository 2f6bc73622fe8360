/* For ministat: a column of bare numbers for each configuration and metric. */
#include <stdio.h>
#include <stdlib.h>

#include "report/export/formats.h"

/* With glibc; ministat would read the rest of a longer line as another row. */
#define LONGEST_LINE 8190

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
