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

static const struct run *first_run(const struct results *results, uint32_t config)
{
	return &results->runs[results->configs[config].runs[0]];
}

static bool same_memory(const struct run *a, const struct run *b)
{
	const char *left = run_env(a, "memory"), *right = run_env(b, "memory");

	if (!left || !right || left == right)
		return left == right;
	/* What a kernel keeps for itself varies a little from boot to boot. */
	return fabs(strtod(left, NULL) / strtod(right, NULL) - 1) < 0.02;
}

static const char *differences(const struct run *a, const struct run *b)
{
	struct words keys = {0};

	if (a->printed != b->printed)
		return "form, as only one is a printed table";
	for (size_t i = 0; i < COUNT(system_keys); i++)
		if (run_env(a, system_keys[i]) != run_env(b, system_keys[i]))
			add_word(&keys, system_keys[i]);
	if (!keys.count || !same_memory(a, b))
		add_word(&keys, "memory");
	return join_words(&keys, ", ");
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
		    same_memory(run, first_run(results, config)))
			return config;
	}
}

/* What is known of a label. */
struct namesakes {
	uint32_t first, count; /* of the configurations that have it */
};

static void name_config(struct results *results, uint32_t index, struct namesakes *others)
{
	struct config *config = &results->configs[index];
	const struct run *run = first_run(results, index);
	const char *name = config->name = run->label;

	if (!others->count)
		*others = (struct namesakes){index, 1};
	config->namesake = others->first;
	if (others->first == index)
		return;
	/* Every label is among the texts, so a made-up name is none of them. */
	while (dictionary_find(&results->texts, name) != NOT_FOUND)
		name = kept("%s #%u", run->label, ++others->count);
	config->name = results_keep(results, name);
	if (!run->side)
		config->apart = results_keep(
		    results, differences(run, first_run(results, others->first)));
}

static void name_configs(struct results *results)
{
	struct dictionary labels = {0}, folded = {0};

	for (uint32_t i = 0; i < results->config_count; i++) {
		const char *label = first_run(results, i)->label;
		const char **first =
		    dictionary_data(&folded, lower_case(label), sizeof *first);

		name_config(results, i,
		            dictionary_data(&labels, label, sizeof(struct namesakes)));
		*first = *first ? *first : label;
		/* "Base" and "base" are two configurations, but more likely a slip. */
		if (*first != label && results->configs[i].namesake == i)
			results_warn(
			    results,
			    kept("labels \"%.100s\" and \"%.100s\" differ only in "
			         "letter case, and are kept apart",
			         *first, label));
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
			PUSH(results->configs, results->config_count);
		struct config *config = &results->configs[run->config];

		*PUSH(config->runs, config->run_count) = i;
		run->number = config->run_count;
		results->has_counts |= is_counted(run);
		results->guest_count += is_guest(run);
	}
	dictionary_free(&systems);
}

enum value_key { BY_RUN, BY_CONFIG, BY_METRIC };

static uint32_t key_of(const struct results *results, struct value value,
                       enum value_key by)
{
	return by == BY_RUN      ? value.run
	       : by == BY_CONFIG ? results->runs[value.run].config
	                         : value.metric;
}

/* A stable counting sort for each key. It is in place: values are most of our memory. */
static void sort_values(const struct results *results, struct value *values, size_t count)
{
	const size_t keys = (size_t)max_u64(results->run_count, results->metric_count);
	uint32_t *places = allocate(count, sizeof *places);

	for (enum value_key by = BY_RUN; by <= BY_METRIC; by++) {
		uint32_t *next = lasting(keys + 1, sizeof *next);

		for (size_t i = 0; i < count; i++)
			next[key_of(results, values[i], by) + 1]++;
		for (size_t key = 0; key < keys; key++)
			next[key + 1] += next[key];
		for (size_t i = 0; i < count; i++)
			places[i] = next[key_of(results, values[i], by)]++;
		for (size_t i = 0; i < count; i++)
			for (uint32_t to; (to = places[i]) != i; places[to] = to) {
				const struct value displaced = values[to];

				values[to] = values[i];
				values[i] = displaced;
				places[i] = places[to];
			}
	}
	free(places);
}

static void locate_values(struct results *results)
{
	for (size_t i = results->value_count; i--;) {
		results->metrics[results->values[i].metric].first_value = i;
		results->metrics[results->values[i].metric].value_count++;
	}
	for (size_t i = results->calm_count; i--;) {
		results->metrics[results->calm[i].metric].first_calm = i;
		results->metrics[results->calm[i].metric].calm_count++;
	}
}

/* Metrics are shown by these, in this order. A further figure follows its case. */
enum { SECTION_RANK, SECTION, RANK, PLACE, CASE, IS_STAT, INDEX, SORT_KEYS };

static int by_keys(const void *left, const void *right)
{
	const uint32_t *a = left, *b = right;

	for (int i = 0; i < SORT_KEYS; i++)
		if (a[i] != b[i])
			return a[i] < b[i] ? -1 : 1;
	return 0;
}

static void order_metrics(struct results *results)
{
	uint32_t(*keys)[SORT_KEYS] = lasting(results->metric_count, sizeof *keys);
	uint32_t *ranks = lasting(results->metric_count, sizeof *ranks); /* by section */
	struct dictionary sections = {0};

	for (uint32_t i = 0; i < results->metric_count; i++) {
		struct metric *metric = &results->metrics[i];
		const uint32_t stem = dictionary_find(&results->metric_names,
		                                      without_stat(metric->name)),
		               lead = stem == NOT_FOUND ? i : stem,
		               place = results->metrics[lead].place,
		               known = sections.count;
		/* A plain table's sections share a title, and differ in rank. */
		const uint32_t section = dictionary_add(
		    &sections,
		    kept("%u %s", metric->described ? 0 : metric->rank, metric->section));

		if (section == known || metric->rank < ranks[section])
			ranks[section] = metric->rank;
		metric->owner = lead == i ? NOT_FOUND : lead;
		keys[i][SECTION] = section;
		keys[i][RANK] = metric->rank;
		keys[i][PLACE] = place == NOT_FOUND ? metric->place : place;
		keys[i][CASE] = lead;
		keys[i][IS_STAT] = lead != i;
		keys[i][INDEX] = i;
	}
	for (uint32_t i = 0; i < results->metric_count; i++)
		results->metrics[i].rank = keys[i][SECTION_RANK] =
		    ranks[keys[i][SECTION]];
	qsort(keys, results->metric_count, sizeof *keys, by_keys);
	results->order = allocate(results->metric_count, sizeof *results->order);
	for (uint32_t i = 0; i < results->metric_count; i++)
		if (results->metrics[keys[i][INDEX]].value_count)
			results->order[results->order_count++] = keys[i][INDEX];
	dictionary_free(&sections);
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

void results_finish(struct results *results)
{
	const size_t mark = lasting_mark();

	group_runs(results);
	name_configs(results);
	drop_false_calm(results);
	sort_values(results, results->values, results->value_count);
	sort_values(results, results->calm, results->calm_count);
	locate_values(results);
	order_metrics(results);
	list_metrics(results);
	for (uint32_t i = 0; i < results->metric_count; i++) {
		const char *unit = results->metrics[i].unit;

		results->has_counts |= unit && !strcmp(unit, INSTRUCTIONS);
		results->has_times = results->has_times || (unit && is_timed(unit));
	}
	choose_bases(results);
	free_lasting_since(mark);
}
