/* A comparison as the rows of compare --tsv. */
#include <math.h>
#include <stdio.h>

#include "report/commands.h"

void print_change_header(void)
{
	puts("metric\tbase\tnew\tunit\tbase_value\tnew_value\tchange_percent\tlow\thigh\t"
	     "verdict");
}

static void print_value(const struct estimate *estimate)
{
	if (estimate->kind != NO_VALUE)
		printf("%.10g", estimate->figure);
	putchar('\t');
}

static void print_percent(double share)
{
	if (isfinite(100 * share))
		printf("%.3f", fabs(share) < 5e-6 ? 0 : 100 * share);
	putchar('\t');
}

void print_change_between(const struct results *results, const char *base,
                          const char *new, const struct change *change)
{
	const struct metric *metric = &results->metrics[change->metric];

	print_cell(metric->name, '\t');
	print_cell(base, '\t');
	print_cell(new, '\t');
	print_cell(metric->unit, '\t');
	print_value(&change->base);
	print_value(&change->new);
	print_percent(change->change);
	print_percent(change->bounds.low);
	print_percent(change->bounds.high);
	puts(verdict_words[change->verdict]);
}

void print_changes(const struct results *results, const struct comparison *comparison)
{
	const char *base = results->configs[comparison->base].name,
	           *new = results->configs[comparison->new].name;

	for (uint32_t i = 0; i < comparison->change_count; i++)
		print_change_between(results, base, new, &comparison->changes[i]);
	for (size_t i = 0; i < comparison->failed.count; i++) {
		print_cell(comparison->failed.at[i], '\t');
		print_cell(base, '\t');
		print_cell(new, '\t');
		printf("\t\t\t\t\t\t%s\n", verdict_words[VERDICT_FAILED]);
	}
}
