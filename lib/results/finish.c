/* After the last file: runs into configurations, values and metrics into order. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "results/basis.h"
#include "results/units.h"

/* Runs that differ in these, or in memory, are not repeats, whatever their label. */
static const char *const system_keys[] = {"cpu",     "machine", "release", "kernel",
                                          "cmdline", "accel",   "qemu"};

static bool same_memory(const struct run *a, const struct run *b)
{
	const char *left = run_env(a, "memory"), *right = run_env(b, "memory");

	if (!left || !right || left == right)
		return left == right;
	/* What a kernel keeps for itself varies a little from boot to boot. */
	return fabs(strtod(left, NULL) / strtod(right, NULL) - 1) < 0.02;
}

static const char *differences(struct results *results, const struct run *a,
                               const struct run *b)
{
	char keys[80] = "";

	if (a->printed != b->printed)
		return "form, as only one is a printed table";
	for (size_t i = 0; i < COUNT(system_keys); i++)
		if (run_env(a, system_keys[i]) != run_env(b, system_keys[i]))
			append(keys, sizeof keys, ", %s", system_keys[i]);
	if (!same_memory(a, b))
		append(keys, sizeof keys, ", memory");
	return results_keep(results, *keys ? keys + 2 : "memory");
}

/* The run's configuration: a new number if it is the first of its kind. */
static uint32_t identify(const struct results *results, struct dictionary *systems,
                         const struct run *run)
{
	if (run->side)
		return dictionary_add(systems, size_text(run->side).s);
	for (unsigned memory_size = 0;; memory_size++) {
		char key[200] = "";

		/* Kept texts are equal exactly when their addresses are. */
		append(key, sizeof key, "%u %d %p", memory_size, run->printed,
		       (const void *)run->label);
		for (size_t i = 0; i < COUNT(system_keys); i++)
			append(key, sizeof key, " %p",
			       (const void *)run_env(run, system_keys[i]));
		const uint32_t config = dictionary_add(systems, key);

		if (config == results->config_count ||
		    same_memory(run, &results->runs[results->configs[config].runs[0]]))
			return config;
	}
}

/* The first configuration that came with this key. */
static uint32_t first_with(struct dictionary *keys, uint32_t *firsts, const char *key,
                           uint32_t config)
{
	const uint32_t known = keys->count, number = dictionary_add(keys, key);

	return number == known ? firsts[number] = config : firsts[number];
}

static void name_configs(struct results *results)
{
	const uint32_t count = results->config_count;
	struct dictionary labels = {0}, folded = {0};
	uint32_t *by_label = lasting(count, sizeof *by_label),
	         *by_folded = lasting(count, sizeof *by_folded),
	         *last_number = lasting(count, sizeof *last_number);

	for (uint32_t i = 0; i < count; i++)
		results->configs[i].namesake =
		    first_with(&labels, by_label, results->configs[i].name, i);
	for (uint32_t i = 0; i < count; i++) {
		struct config *config = &results->configs[i];
		const struct run *run = &results->runs[config->runs[0]];

		while (config->namesake != i &&
		       dictionary_find(&labels, config->name) != NOT_FOUND)
			config->name = results_keep(
			    results, kept("%s #%u", run->label,
			                  1 + ++last_number[config->namesake]));
		if (config->namesake != i && !run->side)
			config->apart = differences(
			    results, run,
			    &results->runs[results->configs[config->namesake].runs[0]]);
		/* "Base" and "base" are two configurations, but more likely a slip. */
		const uint32_t alike =
		    first_with(&folded, by_folded, lower_case(config->name), i);

		if (alike != i)
			results_warn(
			    results,
			    kept("labels \"%.100s\" and \"%.100s\" differ only in "
			         "letter case, and are kept apart",
			         results->configs[alike].name, config->name));
	}
	dictionary_free(&labels);
	dictionary_free(&folded);
}

static void group_runs(struct results *results)
{
	struct dictionary systems = {0};

	for (uint32_t i = 0; i < results->run_count; i++) {
		struct run *run = &results->runs[i];

		run->config = identify(results, &systems, run);
		if (run->config == results->config_count)
			PUSH(results->configs, results->config_count)->name = run->label;
		struct config *config = &results->configs[run->config];

		*PUSH(config->runs, config->run_count) = i;
		run->number = config->run_count;
	}
	dictionary_free(&systems);
	name_configs(results);
}

/* The values' indices by configuration, run and arrival: a counting sort. */
static uint32_t *values_by_run(const struct results *results, const struct value *values,
                               size_t value_count)
{
	uint32_t *sorted = allocate(value_count, sizeof *sorted);
	uint32_t *next = allocate(results->run_count, sizeof *next), total = 0;

	for (size_t i = 0; i < value_count; i++)
		next[values[i].run]++;
	for (uint32_t c = 0; c < results->config_count; c++)
		for (uint32_t i = 0; i < results->configs[c].run_count; i++) {
			const uint32_t run = results->configs[c].runs[i],
			               count = next[run];

			next[run] = total;
			total += count;
		}
	for (uint32_t i = 0; i < value_count; i++)
		sorted[next[values[i].run]++] = i;
	free(next);
	return sorted;
}

/* A second counting sort, by metric. It is in place: values are most of our memory. */
static void sort_values(const struct results *results, struct value *values, size_t count)
{
	uint32_t *by_run = values_by_run(results, values, count);
	uint32_t *source = allocate(count, sizeof *source);
	uint32_t *next = allocate(results->metric_count + 1, sizeof *next);

	for (size_t i = 0; i < count; i++)
		next[values[i].metric + 1]++;
	for (uint32_t i = 0; i < results->metric_count; i++)
		next[i + 1] += next[i];
	for (size_t i = 0; i < count; i++)
		source[next[values[by_run[i]].metric]++] = by_run[i];
	for (uint32_t start = 0; start < count; start++) {
		const struct value displaced = values[start];
		uint32_t at = start;

		while (source[at] != start) {
			const uint32_t from = source[at];

			values[at] = values[from];
			source[at] = at;
			at = from;
		}
		values[at] = displaced;
		source[at] = at;
	}
	free(by_run);
	free(source);
	free(next);
}

static void locate_values(struct results *results)
{
	for (size_t i = results->value_count; i--;) {
		struct metric *metric = &results->metrics[results->values[i].metric];

		metric->first_value = i;
		metric->value_count++;
	}
	for (size_t i = results->calm_count; i--;) {
		struct metric *metric = &results->metrics[results->calm[i].metric];

		metric->first_calm = i;
		metric->calm_count++;
	}
}

static uint32_t find_owner(const struct results *results, const char *name)
{
	const char *stat = strrchr(name, '/');

	if (!stat || !starts_with(stat, "/stat="))
		return NOT_FOUND;
	char *stem = allocate((size_t)(stat - name) + 1, 1);
	const uint32_t owner = dictionary_find(&results->metric_names,
	                                       memcpy(stem, name, (size_t)(stat - name)));

	free(stem);
	return owner;
}

enum {
	BY_SECTION_RANK,
	BY_SECTION,
	BY_RANK,
	BY_PLACE,
	BY_CASE,
	BY_STAT,
	BY_INDEX,
	SORT_KEYS
};

static int by_keys(const void *left, const void *right)
{
	const uint32_t *a = left, *b = right;

	for (int i = 0; i < SORT_KEYS; i++)
		if (a[i] != b[i])
			return a[i] < b[i] ? -1 : 1;
	return 0;
}

/* Numbers the sections, and keeps each one's least rank. */
static uint32_t section_of(struct dictionary *sections, uint32_t *ranks,
                           const struct metric *metric)
{
	const uint32_t known = sections->count;
	char key[48] = "";

	/* A plain table's sections share a title, and differ in rank. */
	append(key, sizeof key, "%p %u", (const void *)metric->section,
	       metric->described ? 0 : metric->rank);
	const uint32_t section = dictionary_add(sections, key);

	if (section == known || metric->rank < ranks[section])
		ranks[section] = metric->rank;
	return section;
}

static void order_metrics(struct results *results)
{
	uint32_t(*keys)[SORT_KEYS] = allocate(results->metric_count, sizeof *keys);
	uint32_t *ranks = allocate(results->metric_count, sizeof *ranks); /* by section */
	struct dictionary sections = {0};

	for (uint32_t i = 0; i < results->metric_count; i++) {
		struct metric *metric = &results->metrics[i];

		metric->owner = find_owner(results, metric->name);
		const uint32_t lead = metric->owner == NOT_FOUND ? i : metric->owner;
		const uint32_t place = results->metrics[lead].place;

		keys[i][BY_RANK] = metric->rank;
		keys[i][BY_SECTION] = section_of(&sections, ranks, metric);
		keys[i][BY_PLACE] = place == NOT_FOUND ? metric->place : place;
		keys[i][BY_CASE] = lead;
		keys[i][BY_STAT] = lead != i;
		keys[i][BY_INDEX] = i;
	}
	for (uint32_t i = 0; i < results->metric_count; i++)
		results->metrics[i].rank = keys[i][BY_SECTION_RANK] =
		    ranks[keys[i][BY_SECTION]];
	qsort(keys, results->metric_count, sizeof *keys, by_keys);
	results->order = allocate(results->metric_count, sizeof *results->order);
	for (uint32_t i = 0; i < results->metric_count; i++)
		if (results->metrics[keys[i][BY_INDEX]].value_count)
			results->order[results->order_count++] = keys[i][BY_INDEX];
	dictionary_free(&sections);
	free(ranks);
	free(keys);
}

/* With a metric for each label, nearly all pairs of the two have no value. */
static void list_metrics(struct results *results)
{
	for (uint32_t c = 0; c < results->config_count; c++)
		results->configs[c].metrics = allocate(0, sizeof(uint32_t));
	for (uint32_t i = 0; i < results->order_count; i++) {
		const uint32_t metric = results->order[i];

		results->metrics[metric].position = i;
		for (uint32_t c = 0; (c = results_next_config(results, metric, c)) <
		                     results->config_count;
		     c++)
			*PUSH(results->configs[c].metrics,
			      results->configs[c].metric_count) = metric;
	}
}

static void note_kinds_of_figure(struct results *results)
{
	for (uint32_t i = 0; i < results->metric_count; i++) {
		const char *unit = results->metrics[i].unit;

		results->has_counts |= unit && !strcmp(unit, INSTRUCTIONS);
		results->has_times = results->has_times || (unit && is_timed(unit));
	}
	for (uint32_t i = 0; i < results->run_count; i++) {
		results->has_counts |= is_counted(&results->runs[i]);
		results->guest_count += is_guest(&results->runs[i]);
	}
}

void results_finish(struct results *results)
{
	const size_t mark = lasting_mark();

	group_runs(results);
	drop_false_calm(results);
	sort_values(results, results->values, results->value_count);
	sort_values(results, results->calm, results->calm_count);
	locate_values(results);
	order_metrics(results);
	list_metrics(results);
	note_kinds_of_figure(results);
	choose_bases(results);
	free_lasting_since(mark);
}
