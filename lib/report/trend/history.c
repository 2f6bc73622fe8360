#include "report/trend/history.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool has_one_label(const struct results *results)
{
	for (uint32_t i = 1; i < results->run_count; i++)
		if (results->runs[i].label != results->runs->label)
			return false;
	return true;
}

static void name_by_day(const struct run *run, struct short_text *name)
{
	if (run_env(run, "date"))
		append(name->s, sizeof name->s, "%.10s", run_env(run, "date"));
}

static void name_by_file(const struct run *run, struct short_text *name)
{
	const char *slash = strrchr(run->file, '/');

	append(name->s, sizeof name->s, "%s", slash ? slash + 1 : run->file);
}

/* False unless each run gets a name of its own. */
static bool name_runs(const struct results *results, struct short_text *names,
                      void (*name)(const struct run *, struct short_text *))
{
	struct dictionary taken = {0};

	dictionary_add(&taken, "");
	for (uint32_t i = 0; i < results->run_count; i++) {
		*names[i].s = 0;
		name(&results->runs[i], &names[i]);
		dictionary_add(&taken, names[i].s);
	}
	const bool distinct = taken.count > results->run_count;

	dictionary_free(&taken);
	return distinct;
}

struct history history_of(const struct results *results)
{
	const uint32_t runs = results->run_count, configs = results->config_count;
	struct short_text *names = allocate(runs, sizeof *names);
	const bool daily = name_runs(results, names, name_by_day);
	/* A nightly job's label may follow its kernel. Repeats of a version share a day.
	 */
	const bool nightly = daily && runs > configs && runs >= 2 * FEWEST_FOR_NOISE;
	const bool by_run = nightly || (has_one_label(results) && runs > 1);

	if (by_run && !daily && !name_runs(results, names, name_by_file))
		for (uint32_t i = 0; i < runs; i++)
			snprintf(names[i].s, sizeof names[i].s, "run %u", i + 1);
	return (struct history){results, by_run ? runs : configs, by_run,
	                        by_run && results->value_count == runs, names};
}

void history_free(struct history *history)
{
	free(history->run_names);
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
	const struct results *results = history->results;
	const char *pair = config_env(results, 0, "pair");
	bool rising = true;

	if (history->by_run || history->count >= FEWEST_FOR_NOISE)
		return true;
	for (uint32_t i = 1; rising && i < history->count; i++)
		rising = names_rise(point_name(history, i - 1), point_name(history, i)) &&
		         (!pair || pair != config_env(results, i, "pair"));
	return rising;
}

const char *point_name(const struct history *history, uint32_t point)
{
	return history->by_run ? history->run_names[point].s
	                       : history->results->configs[point].name;
}

uint32_t point_of_run(const struct history *history, uint32_t run)
{
	return history->by_run ? run : history->results->runs[run].config;
}

const struct run *first_run_of(const struct history *history, uint32_t point)
{
	const struct results *results = history->results;

	return &results->runs[history->by_run ? point : results->configs[point].runs[0]];
}

const char *point_noun(const struct history *history)
{
	return history->by_run ? "run" : "version";
}

/* How many of the values are from earlier runs. */
static size_t count_before(struct series series, uint32_t run)
{
	size_t low = 0, high = series.count;

	while (low < high) {
		const size_t middle = low + (high - low) / 2;

		if (series.values[middle].run < run)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

struct series series_at(const struct history *history, uint32_t metric, uint32_t point,
                        enum basis basis)
{
	struct series series = results_series_by(
	    history->results, metric, first_run_of(history, point)->config, basis);

	if (history->by_run && series.count) {
		const size_t start = count_before(series, point);

		series.count = count_before(series, point + 1) - start;
		series.values += start;
	}
	return series;
}

struct estimate estimate_at(const struct history *history, uint32_t metric,
                            uint32_t point)
{
	return estimate_of(
	    series_at(history, metric, point, history->results->metrics[metric].basis));
}

bool was_measured(const struct history *history, uint32_t metric, uint32_t point)
{
	return series_at(history, metric, point, WHOLE_SPAN).count;
}
