/* Adding to the results, and looking things up. */
#include "results/results.h"

#include <stdlib.h>
#include <string.h>

#include "stats/calm.h"

const char *const better_words[] = {"none", "lower", "higher", NULL};
const char *const direction_texts[] = {" (neither)", " (lower is better)",
                                       " (higher is better)",
                                       " (lower times and higher rates are better)"};
const char *const role_words[] = {"headline", "detail", "beside", "control", NULL};
const char *const remark_words[] = {"fail", "skip", "note", NULL};

const char *results_keep(struct results *results, const char *text)
{
	const uint32_t number = dictionary_add(&results->texts, text);

	return results->texts.words[number];
}

uint32_t results_add_run(struct results *results, const char *file, const char *label)
{
	struct run *run = PUSH(results->runs, results->run_count);

	run->env = allocate(0, sizeof *run->env);
	run->file = results_keep(results, file);
	run->label = results_keep(results, label);
	return results->run_count - 1;
}

static struct fact *find_fact(const struct run *run, const char *key)
{
	for (uint32_t i = 0; i < run->env_count; i++)
		if (!strcmp(run->env[i].key, key))
			return &run->env[i];
	return NULL;
}

void results_set_env(struct results *results, uint32_t run, const char *key,
                     const char *text)
{
	struct run *target = &results->runs[run];
	struct fact *fact = find_fact(target, key);

	if (!fact && !*text)
		return;
	if (!fact)
		fact = PUSH(target->env, target->env_count);
	*fact = (struct fact){results_keep(results, key), results_keep(results, text)};
}

const char *run_env(const struct run *run, const char *key)
{
	const struct fact *fact = find_fact(run, key);

	return fact && *fact->text ? fact->text : NULL;
}

const char *config_env(const struct results *results, uint32_t config, const char *key)
{
	return run_env(&results->runs[results->configs[config].runs[0]], key);
}

struct words differing_keys(const struct run *a, const struct run *b, const char *keys)
{
	const struct words all = split_words(keys, " ");
	struct words differing = {0};

	for (size_t i = 0; i < all.count; i++)
		if (run_env(a, all.at[i]) != run_env(b, all.at[i]))
			add_word(&differing, all.at[i]);
	return differing;
}

bool is_printed(const struct results *results, uint32_t config)
{
	for (uint32_t i = 0; i < results->configs[config].run_count; i++)
		if (!results->runs[results->configs[config].runs[i]].printed)
			return false;
	return true;
}

bool is_guest(const struct run *run)
{
	return run_env(run, "accel") != NULL;
}

bool is_counted(const struct run *run)
{
	return is_guest(run) && !strcmp(run_env(run, "accel"), "count");
}

bool is_all_counted(const struct results *results)
{
	return results->has_counts && !results->has_times;
}

const char *label_of(const struct metric *metric)
{
	return metric->label_varies || !*metric->label ? metric->name : metric->label;
}

uint32_t results_add_metric(struct results *results, const char *name)
{
	const uint32_t index = dictionary_add(&results->metric_names, name);

	if (index == results->metric_count) {
		struct metric *metric = PUSH(results->metrics, results->metric_count);

		metric->name = metric->label = results->metric_names.words[index];
		metric->section = metric->axes = metric->title = "";
		metric->position = metric->owner = NOT_FOUND;
	}
	return index;
}

void results_warn(struct results *results, const char *text)
{
	*PUSH(results->warnings, results->warning_count) = results_keep(results, text);
}

/* The values from this run on, in the order of configurations and then of runs. */
static struct series from_run(const struct results *results, struct series series,
                              uint32_t config, uint32_t run)
{
	for (size_t span = series.count; span;) {
		const uint32_t middle = series.values[span / 2].run,
		               own = results->runs[middle].config;
		const bool before = own < config || (own == config && middle < run);

		series.values += before ? span / 2 + 1 : 0;
		series.count -= before ? span / 2 + 1 : 0;
		span = (span - before) / 2;
	}
	return series;
}

struct series results_series_by(const struct results *results, uint32_t metric,
                                uint32_t config, enum basis basis)
{
	struct series series =
	    from_run(results, results->metrics[metric].all[basis], config, 0);

	series.count -= from_run(results, series, config + 1, 0).count;
	return series;
}

struct series run_series(const struct results *results, uint32_t metric, uint32_t run,
                         enum basis basis)
{
	const uint32_t config = results->runs[run].config;
	struct series series =
	    from_run(results, results->metrics[metric].all[basis], config, run);

	series.count -= from_run(results, series, config, run + 1).count;
	return series;
}

struct series results_series(const struct results *results, uint32_t metric,
                             uint32_t config)
{
	return results_series_by(results, metric, config, results->metrics[metric].basis);
}

uint32_t results_next_config(const struct results *results, uint32_t metric,
                             uint32_t from)
{
	const struct series rest =
	    from_run(results, *results->metrics[metric].all, from, 0);

	return rest.count ? results->runs[rest.values->run].config
	                  : results->config_count;
}

static int rising(const void *left, const void *right)
{
	const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;

	return (a > b) - (a < b);
}

struct results results_view(const struct results *results, const uint32_t *configs,
                            size_t count)
{
	struct results view = *results;
	uint32_t *places = NULL;
	size_t found = 0;

	for (size_t c = 0; c < count; c++) {
		const struct config *config = &results->configs[configs[c]];

		for (uint32_t m = 0; m < config->metric_count; m++)
			*PUSH(places, found) =
			    results->metrics[config->metrics[m]].position;
	}
	if (found)
		qsort(places, found, sizeof *places, rising);
	view.order = lasting(found, sizeof *view.order);
	view.order_count = 0;
	for (size_t i = 0; i < found && places[i] != NOT_FOUND; i++)
		if (!i || places[i] != places[i - 1])
			view.order[view.order_count++] = results->order[places[i]];
	free(places);
	return view;
}

static bool has_enough_calm(const struct results *results, uint32_t metric,
                            uint32_t config)
{
	return is_enough_calm(
	    results_series_by(results, metric, config, UNDISTURBED).count,
	    results_series_by(results, metric, config, WHOLE_SPAN).count);
}

enum basis results_basis(const struct results *results, uint32_t metric, uint32_t base,
                         uint32_t new)
{
	/* On one kind of CPU, the higher of two floors is false. A summary gives none. */
	const bool alike =
	    is_printed(results, base) || is_printed(results, new) ||
	    config_env(results, base, "cpu") != config_env(results, new, "cpu") ||
	    is_same_level(results->configs[new].calm_level,
	                  results->configs[base].calm_level);

	return alike && has_enough_calm(results, metric, base) &&
	               has_enough_calm(results, metric, new)
	           ? UNDISTURBED
	           : WHOLE_SPAN;
}

void results_free(struct results *results)
{
	for (uint32_t i = 0; i < results->config_count; i++) {
		free(results->configs[i].runs);
		free(results->configs[i].metrics);
	}
	for (uint32_t i = 0; i < results->run_count; i++) {
		free(results->runs[i].env);
		free(results->runs[i].jobs);
	}
	free(results->configs);
	free(results->runs);
	free(results->metrics);
	free(results->values);
	free(results->calm);
	free(results->remarks);
	free(results->causes.counters);
	free(results->causes.counts);
	free(results->causes.profiles);
	free(results->causes.functions);
	dictionary_free(&results->causes.counter_names);
	free(results->warnings);
	free(results->order);
	dictionary_free(&results->texts);
	dictionary_free(&results->metric_names);
	*results = (struct results){0};
}
