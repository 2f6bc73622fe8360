/* Adding to the results, and looking things up. */
#include "results/results.h"

#include <stdlib.h>
#include <string.h>

#include "stats/calm.h"

const char *const better_words[3] = {"none", "lower", "higher"};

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
		metric->place = metric->owner = NOT_FOUND;
	}
	return index;
}

void results_warn(struct results *results, const char *text)
{
	*PUSH(results->warnings, results->warning_count) = results_keep(results, text);
}

/* Values are sorted by this. */
static uint64_t rank_of(uint32_t config, uint32_t run)
{
	return (uint64_t)config << 32 | run;
}

/* Where the values of this rank or a later one begin. */
static size_t first_from(const struct results *results, const struct value *values,
                         size_t count, uint64_t rank)
{
	size_t low = 0, high = count;

	while (low < high) {
		const size_t middle = low + (high - low) / 2;
		const uint32_t run = values[middle].run;

		if (rank_of(results->runs[run].config, run) < rank)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static struct series series_between(const struct results *results, uint32_t metric,
                                    enum basis basis, uint64_t from, uint64_t to)
{
	const struct metric *row = &results->metrics[metric];
	const size_t all = basis == UNDISTURBED ? row->calm_count : row->value_count;

	if (!all)
		return (struct series){0};
	const struct value *values = basis == UNDISTURBED
	                                 ? results->calm + row->first_calm
	                                 : results->values + row->first_value;
	const size_t first = first_from(results, values, all, from);
	const size_t count = first_from(results, values, all, to) - first;
	/* What still disturbs an undisturbed process only ever slows it. */
	const double best_quartile = row->better == BETTER_LOWER    ? 0.25
	                             : row->better == BETTER_HIGHER ? 0.75
	                                                            : 0;

	return (struct series){count ? values + first : NULL, count,
	                       basis == UNDISTURBED ? best_quartile : 0};
}

struct series results_series_by(const struct results *results, uint32_t metric,
                                uint32_t config, enum basis basis)
{
	return series_between(results, metric, basis, rank_of(config, 0),
	                      rank_of(config + 1, 0));
}

struct series run_series(const struct results *results, uint32_t metric, uint32_t run,
                         enum basis basis)
{
	const uint64_t rank = rank_of(results->runs[run].config, run);

	return series_between(results, metric, basis, rank, rank + 1);
}

struct series results_series(const struct results *results, uint32_t metric,
                             uint32_t config)
{
	return results_series_by(results, metric, config, results->metrics[metric].basis);
}

uint32_t results_next_config(const struct results *results, uint32_t metric,
                             uint32_t from)
{
	const struct metric *row = &results->metrics[metric];

	if (!row->value_count)
		return results->config_count;
	const struct value *values = results->values + row->first_value;
	const size_t first =
	    first_from(results, values, row->value_count, rank_of(from, 0));

	return first < row->value_count ? results->runs[values[first].run].config
	                                : results->config_count;
}

/* Where the metric is in the order, which --only may have thinned; else NOT_FOUND. */
static uint32_t place_in_order(const struct results *results, uint32_t metric)
{
	uint32_t low = 0, high = results->order_count;

	while (low < high) {
		const uint32_t middle = low + (high - low) / 2;

		if (results->metrics[results->order[middle]].position <
		    results->metrics[metric].position)
			low = middle + 1;
		else
			high = middle;
	}
	return low < results->order_count && results->order[low] == metric ? low
	                                                                   : NOT_FOUND;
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
			    place_in_order(results, config->metrics[m]);
	}
	if (found)
		qsort(places, found, sizeof *places, rising);
	view.order = allocate(found, sizeof *view.order);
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
