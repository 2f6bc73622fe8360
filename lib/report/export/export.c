/* Chooses the format and the metrics. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/commands.h"
#include "report/export/formats.h"

/* A metric's whole name chooses it alone, without its further figures. */
static struct selection choose(const struct results *results, const char *only)
{
	const uint32_t named =
	    only ? dictionary_find(&results->metric_names, only) : NOT_FOUND;
	const bool alone = named != NOT_FOUND && results->metrics[named].all->count;
	struct selection chosen = {.results = results};

	for (uint32_t c = 0; c < results->config_count; c++)
		for (uint32_t i = 0; i < results->configs[c].metric_count; i++) {
			const uint32_t m = results->configs[c].metrics[i];
			const struct metric *metric = &results->metrics[m];

			if (alone ? m == named : !only || is_selected(metric->name, only))
				*PUSH(chosen.columns, chosen.count) = (struct column){
				    c, metric, results_series(results, m, c)};
		}
	return chosen;
}

static void warn_of_bounds(const struct selection *chosen)
{
	size_t bounds = 0;

	for (size_t s = 0; s < chosen->count; s++)
		for (size_t i = 0; i < chosen->columns[s].series.count; i++)
			bounds +=
			    !!(chosen->columns[s].series.values[i].marks & MARK_BOUND);
	if (bounds)
		fprintf(stderr,
		        "osgauge: warning: the table cannot show that %zu of its values "
		        "are upper bounds\n",
		        bounds);
}

bool export_results(const struct results *results, const char *format, const char *only)
{
	const struct selection chosen = choose(results, only);

	if (only && !chosen.count) {
		fputs("osgauge: --only: no measured row matches\n", stderr);
		return false;
	}
	const bool done = strcmp(format, "ministat") != 0 || export_ministat(&chosen);

	if (matches_any(format, "tsv csv"))
		export_table(&chosen, *format == 't' ? '\t' : ',');
	if (!strcmp(format, "benchstat"))
		export_benchstat(&chosen);
	if (!strcmp(format, "json"))
		export_json(&chosen);
	else if (done)
		warn_of_bounds(&chosen);
	free(chosen.columns);
	return done;
}
