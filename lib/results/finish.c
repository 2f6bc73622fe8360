/* After the last file: runs into configurations, values and metrics into order. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "results/results.h"
#include "results/units.h"
#include "stats/calm.h"

/* Runs that differ in these, or in memory, are not repeats, whatever their label. */
#define SYSTEM_KEYS "cpu machine release kernel cmdline accel qemu"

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

/* "" if the runs are repeats. */
static const char *differences(const struct run *a, const struct run *b)
{
	struct words keys = differing_keys(a, b, SYSTEM_KEYS);

	if (a->printed != b->printed)
		return "form, as only one is a printed table";
	if (!same_memory(a, b))
		add_word(&keys, "memory");
	return join_words(&keys, ", ");
}

/* The run's configuration: a new number if it is the first of its kind. */
static uint32_t identify(const struct results *results, struct dictionary *systems,
                         const struct run *run)
{
	const struct words keys = split_words(SYSTEM_KEYS, " ");
	const char *system = kept("%d %s", run->printed, run->label);

	if (run->side)
		return dictionary_add(systems, size_text(run->side).s);
	/* Kept texts are equal exactly when their addresses are. */
	for (size_t i = 0; i < keys.count; i++)
		system = kept("%p %s", (const void *)run_env(run, keys.at[i]), system);
	for (;; system = kept("+%s", system)) {
		const uint32_t config = dictionary_add(systems, system);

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
		const size_t mark = lasting_mark();

		run->config = identify(results, &systems, run);
		free_lasting_since(mark);
		if (run->config == results->config_count)
			PUSH(results->configs, results->config_count)->metrics =
			    allocate(0, sizeof(uint32_t));
		struct config *config = &results->configs[run->config];

		*PUSH(config->runs, config->run_count) = i;
		run->number = config->run_count;
		if (run->calm_level > 0 &&
		    (config->calm_level == 0 || run->calm_level < config->calm_level))
			config->calm_level = run->calm_level;
		results->has_counts |= is_counted(run);
		results->guest_count += is_guest(run);
	}
	dictionary_free(&systems);
}

/* A run that was never left alone has a false floor, above that of its fellows. */
static void drop_false_calm(struct results *results)
{
	size_t kept = 0;

	for (size_t i = 0; i < results->calm_count; i++) {
		const struct run *run = &results->runs[results->calm[i].run];

		if (run->printed ||
		    is_same_level(run->calm_level,
		                  results->configs[run->config].calm_level))
			results->calm[kept++] = results->calm[i];
	}
	results->calm_count = kept;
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

static void index_values(struct results *results, enum basis basis, struct value *values,
                         size_t count)
{
	sort_values(results, values, count);
	while (count--) {
		struct metric *metric = &results->metrics[values[count].metric];
		struct series *all = &metric->all[basis];

		*all = (struct series){&values[count], .count = all->count + 1};
		/* What still disturbs an undisturbed process only ever slows it. */
		if (basis == UNDISTURBED && metric->better != BETTER_NONE)
			all->quantile = metric->better == BETTER_LOWER ? 0.25 : 0.75;
	}
}

/* Adds the metric to the order, and to the lists of the configurations that have it. */
static void show_next(struct results *results, uint32_t index)
{
	struct metric *metric = &results->metrics[index];

	if (!metric->all->count)
		return;
	results->order[metric->position = results->order_count++] = index;
	results->has_counts |= !strcmp(metric->unit, INSTRUCTIONS);
	results->has_times = results->has_times || is_timed(metric->unit);
	for (uint32_t c = 0;
	     (c = results_next_config(results, index, c)) < results->config_count; c++)
		*PUSH(results->configs[c].metrics, results->configs[c].metric_count) =
		    index;
}

/* Sections are numbered as they come, and have the least rank of their metrics. */
struct section {
	uint32_t number, rank;
};

/* A plain table's sections share a title, and differ in rank. */
static struct section *section_of(struct dictionary *sections,
                                  const struct metric *metric)
{
	const char *key =
	    kept("%u %s", metric->described ? 0 : metric->rank, metric->section);
	struct section *section = dictionary_data(sections, key, sizeof *section);

	if (!section->number)
		*section = (struct section){sections->count, metric->rank};
	return section;
}

/* By section, rank and first mention, as in a job line. A further figure follows its
 * case. */
static void order_metrics(struct results *results)
{
	const char **keys = lasting(results->metric_count, sizeof *keys);
	struct dictionary sections = {0};

	for (uint32_t i = 0; i < results->metric_count; i++) {
		struct section *section = section_of(&sections, &results->metrics[i]);

		section->rank =
		    (uint32_t)min_u64(section->rank, results->metrics[i].rank);
	}
	for (uint32_t i = 0; i < results->metric_count; i++) {
		struct metric *metric = &results->metrics[i];
		const struct section *section = section_of(&sections, metric);
		const uint32_t stem = dictionary_find(&results->metric_names,
		                                      without_stat(metric->name)),
		               lead = stem == NOT_FOUND ? i : stem;

		keys[i] = kept("%10u %10u %10u %10u %d %10u", section->rank,
		               section->number, metric->rank, lead, lead != i, i);
		metric->owner = lead == i ? NOT_FOUND : lead;
		metric->rank = section->rank;
	}
	sort_words((struct words){keys, .count = results->metric_count});
	results->order = allocate(results->metric_count, sizeof *results->order);
	for (uint32_t i = 0; i < results->metric_count; i++)
		show_next(results, (uint32_t)strtoul(strrchr(keys[i], ' '), NULL, 10));
	dictionary_free(&sections);
}

void results_finish(struct results *results)
{
	const size_t mark = lasting_mark();

	group_runs(results);
	name_configs(results);
	drop_false_calm(results);
	index_values(results, WHOLE_SPAN, results->values, results->value_count);
	index_values(results, UNDISTURBED, results->calm, results->calm_count);
	order_metrics(results);
	choose_bases(results);
	free_lasting_since(mark);
}
