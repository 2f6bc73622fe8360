/*
 * Read twice, one run would pass for two that agree perfectly.
 *
 * Two runs are one if they have the same id and label. A run without an id goes by a
 * checksum of its whole part, since one row of a table may well equal another. Its export
 * has no id either, and is known by having the same label and values in another format.
 */
#include <stdlib.h>
#include <string.h>

#include "results/read/steps.h"

enum { FEWEST_VALUES = 3 }; /* fewer may well be alike in two honest runs */

/* By run. */
static struct entry {
	uint64_t sum;      /* of its values, in any order */
	uint64_t part_sum; /* in a part's first entry: of all that the part says */
	uint32_t values;
	uint32_t first;  /* the earliest form of the same run */
	uint32_t keeper; /* in that form's entry: the fullest form */
} * entries;

/* Kept texts are equal exactly when their addresses are, so those serve as keys. */
static uint64_t mix(uint64_t sum, const void *kept_text)
{
	sum ^= (uintptr_t)kept_text;
	return random_next(&sum);
}

static const char *own_label(const struct run *run)
{
	return run->label_is_made_up ? NULL : run->label;
}

static void add_up(const struct results *results, uint32_t first_new)
{
	for (size_t k = 0; k < results->value_count; k++) {
		const struct value *value = &results->values[k];
		uint64_t bits;

		memcpy(&bits, &value->number, sizeof bits);
		entries[value->run].sum +=
		    mix(bits * 31, results->metrics[value->metric].name);
		entries[value->run].values++;
	}
	for (size_t k = 0; k < results->remark_count; k++)
		run_at(results->remarks[k].run)->identity +=
		    mix(mix(0, results->remarks[k].name), results->remarks[k].text);
	for (uint32_t i = first_new; i < results->run_count; i++) {
		const struct run *run = run_at(i);
		uint64_t *sum = &entries[run->origin.first_run].part_sum;

		*sum = mix(*sum + entries[i].sum + run->identity + run->partial,
		           own_label(run));
		for (uint32_t k = 0; k < run->env_count; k++)
			*sum = mix(mix(*sum, run->env[k].key), run->env[k].text);
	}
}

/* The first run that came with this key. */
static uint32_t first_with(uint64_t key, uint32_t run)
{
	uint32_t *first = tally("%jx", (uintmax_t)key);

	return (*first = *first ? *first : run + 1) - 1;
}

static uint32_t first_form(uint32_t index)
{
	const struct run *run = run_at(index);
	const char *id = run_env(run, "id");
	const uint32_t part = run->origin.first_run;
	const uint32_t same = first_with(id ? mix(mix(0, id), own_label(run))
	                                    : entries[part].part_sum + (index - part),
	                                 index);

	if (same != index || entries[index].values < FEWEST_VALUES)
		return entries[same].first;
	const uint32_t alike = first_with(mix(entries[index].sum, run->label), index);
	const struct origin *other = &run_at(alike)->origin;

	/* A summary and a comparison are two forms too. */
	return other->reader != run->origin.reader ||
	               (run->printed && other->first_run != part)
	           ? entries[alike].first
	           : index;
}

/* A mail often shows the summary of the results file that it carries. */
static bool is_summary_beside_file(const struct run *summary, uint32_t first_new)
{
	const char *os = run_env(summary, "os");

	if (!summary->printed && summary->origin.reader != read_lmbench_tables)
		return false;
	for (uint32_t i = first_new; i < source.results->run_count; i++) {
		const struct run *run = run_at(i);

		if (run->origin.file != summary->origin.file ||
		    !is_results_file(run->origin.reader))
			continue;
		/* lmbench's summary cuts the system's name short. */
		if (summary->printed
		        ? summary->label == run->label
		        : os && run_env(run, "os") &&
		              starts_with(kept("%s %s", run_env(run, "os"), run->label),
		                          os))
			return true;
	}
	return false;
}

static uint32_t fullness(uint32_t run)
{
	return entries[run].values + is_results_file(run_at(run)->origin.reader);
}

/* Returns whether the run is left out, or is a copy. */
static bool place_run(uint32_t index, uint32_t first_new)
{
	struct run *run = run_at(index);

	source.origin = run->origin;
	if (!run->left_out && is_summary_beside_file(run, first_new)) {
		warn_of(
		    "passed over the summary of \"%.100s\", since this file also holds "
		    "results of that name",
		    run->label);
		run->left_out = true;
	}
	if (run->left_out)
		return true;
	const uint32_t first = entries[index].first = first_form(index);

	if (first != index && !(*tally("warned of %u", run->origin.first_run))++)
		warn_of("named twice, or a copy of a run in %.380s; counted once",
		        run_at(first)->origin.file);
	if (fullness(index) > fullness(entries[first].keeper))
		entries[first].keeper = index;
	return first != index;
}

/* Two exports of one run may hold different metrics. None of those is lost. */
static void merge_values(struct results *results)
{
	for (int copies = 0; copies < 2; copies++)
		for (size_t k = 0; k < results->value_count; k++) {
			struct value *value = &results->values[k];
			const uint32_t first = entries[value->run].first;

			if ((entries[first].keeper != value->run) == copies &&
			    first_with((uint64_t)first << 32 | value->metric,
			               value->run) == value->run)
				value->run = entries[first].keeper;
		}
}

/* Gives each record its run's new number, and drops it if that is NOT_FOUND. */
#define RENUMBER(records, count, numbers)                                                \
	do {                                                                             \
		const size_t all = (count);                                              \
                                                                                         \
		(count) = 0;                                                             \
		for (size_t i = 0; i < all; i++) {                                       \
			(records)[i].run = (numbers)[(records)[i].run];                  \
			if ((records)[i].run != NOT_FOUND)                               \
				(records)[(count)++] = (records)[i];                     \
		}                                                                        \
	} while (0)

/* Each keeper takes the place of its run's first form. */
static void keep_only_keepers(struct results *results)
{
	const uint32_t count = results->run_count;
	uint32_t *numbers = lasting(count, sizeof *numbers);
	struct run *old = keep(results->runs);

	memset(numbers, 0xff, count * sizeof *numbers);
	results->runs = NULL;
	results->run_count = 0;
	for (uint32_t i = 0; i < count; i++) {
		if (entries[i].first == i && !old[i].left_out) {
			numbers[entries[i].keeper] = results->run_count;
			*PUSH(results->runs, results->run_count) = old[entries[i].keeper];
		}
		if (numbers[i] == NOT_FOUND) {
			free(old[i].env);
			free(old[i].jobs);
		}
	}
	RENUMBER(results->values, results->value_count, numbers);
	RENUMBER(results->calm, results->calm_count, numbers);
	RENUMBER(results->remarks, results->remark_count, numbers);
	RENUMBER(results->causes.counters, results->causes.counters_count, numbers);
	RENUMBER(results->causes.profiles, results->causes.profile_count, numbers);
}

void drop_copies(uint32_t first_new)
{
	struct results *results = source.results;
	bool any = false;

	entries = lasting(results->run_count, sizeof *entries);
	for (uint32_t i = 0; i < results->run_count; i++)
		entries[i].first = entries[i].keeper = i;
	add_up(results, first_new);
	for (uint32_t i = first_new; i < results->run_count; i++)
		any |= place_run(i, first_new);
	if (any) {
		merge_values(results);
		keep_only_keepers(results);
	}
	forget(true);
}
