#include "report/trend/history.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"

enum naming { BY_DAY, BY_FILE, BY_NUMBER };

static const char *run_name(const struct results *results, uint32_t index,
                            enum naming naming)
{
	const struct run *run = &results->runs[index];
	const char *date = run_env(run, "date"), *slash = strrchr(run->file, '/');

	if (naming == BY_DAY)
		return date ? kept("%.10s", date) : "";
	if (naming == BY_FILE)
		return slash ? slash + 1 : run->file;
	return kept("run %u", index + 1);
}

static bool names_each_run(const struct results *results, enum naming naming)
{
	struct dictionary taken = {0};
	bool distinct = dictionary_add_new(&taken, "");

	for (uint32_t i = 0; distinct && i < results->run_count; i++)
		distinct = dictionary_add_new(&taken, run_name(results, i, naming));
	dictionary_free(&taken);
	return distinct;
}

struct history history_of(const struct results *results)
{
	const uint32_t runs = results->run_count, configs = results->config_count;
	const enum naming naming = names_each_run(results, BY_DAY)    ? BY_DAY
	                           : names_each_run(results, BY_FILE) ? BY_FILE
	                                                              : BY_NUMBER;
	/* A nightly label may follow its kernel. Repeats of a version share a day. */
	const bool nightly =
	    naming == BY_DAY && runs > configs && runs >= 2 * FEWEST_FOR_NOISE;
	bool one_label = runs > 1;

	for (uint32_t i = 1; i < runs; i++)
		one_label &= results->runs[i].label == results->runs->label;
	const bool by_run = nightly || one_label;
	const uint32_t count = by_run ? runs : configs;
	struct point *points = lasting(count, sizeof *points);
	uint32_t *numbers = lasting(count, sizeof *numbers);

	for (uint32_t i = 0; i < count; i++) {
		const struct config *config = by_run ? NULL : &results->configs[i];

		numbers[i] = i;
		points[i].name = config ? config->name : run_name(results, i, naming);
		points[i].set = config
		                    ? run_set_of(results, config->runs, config->run_count)
		                    : run_set_of(results, &numbers[i], 1);
		points[i].run = &results->runs[*points[i].set.runs];
	}
	return (struct history){results, points,
	                        count,   by_run ? "run" : "version",
	                        by_run,  by_run && results->value_count == runs};
}

struct estimate estimate_at(const struct history *history, uint32_t metric,
                            uint32_t point)
{
	const struct results *results = history->results;
	const struct evidence evidence = gather_evidence(
	    results, &history->points[point].set, metric, results->metrics[metric].basis);

	free(evidence.sample.at);
	return evidence.estimate;
}

/* As "6.9" and "6.10" do, or "6.13-rc2" and "6.13". */
static bool names_rise(const char *from, const char *to)
{
	size_t at = 0;

	while (from[at] && from[at] == to[at])
		at++;
	const bool one_ends = !from[at] || !to[at];

	while (at && isdigit((unsigned char)from[at - 1]))
		at--;
	return isdigit((unsigned char)from[at]) && isdigit((unsigned char)to[at]) &&
	       strtoull(from + at, NULL, 10) < strtoull(to + at, NULL, 10) + one_ends;
}

bool has_order(const struct history *history)
{
	const struct point *points = history->points;
	const char *pair = run_env(points->run, "pair");
	bool rising = true;

	for (uint32_t i = 1; rising && i < history->count; i++)
		rising = names_rise(points[i - 1].name, points[i].name) &&
		         (!pair || pair != run_env(points[i].run, "pair"));
	return rising || history->by_run || history->count >= FEWEST_FOR_NOISE;
}
