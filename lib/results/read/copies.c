/*
 * Two runs are one if they have the same id and label. A run without an id goes by a
 * checksum of its whole part, since one row of a table may well equal another. Its export
 * has no id either, and is known by having the same label and values in another format.
 */
#include "results/read/copies.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_VALUES = 3 }; /* fewer may well be alike in two honest runs */

struct entry {
	const struct origin *origin; /* NULL for a run from an earlier call */
	uint64_t sum;                /* of its values, in any order */
	uint32_t values;
	uint32_t
	    first; /* the earliest form of the same run; NOT_FOUND if it is left out */
	uint32_t keeper; /* in that earliest form's entry: the fullest */
};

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

static uint64_t sum_of_part(const struct results *results, const struct entry *entries,
                            const struct origin *origin)
{
	uint64_t sum = 0;

	for (uint32_t i = origin->first_run; i < origin->end_run; i++) {
		const struct run *run = &results->runs[i];

		sum = mix(sum + entries[i].sum + run->identity + run->partial,
		          own_label(run));
		for (uint32_t k = 0; k < run->env_count; k++)
			sum = mix(mix(sum, run->env[k].key), run->env[k].text);
	}
	return sum;
}

/* The first run that came with this key. */
static uint32_t first_with(struct number_map *keys, uint64_t key, uint32_t run)
{
	uint32_t *first = map_at(keys, "%jx", (uintmax_t)key);

	return (*first = *first ? *first : run + 1) - 1;
}

static void find_forms(const struct results *results, struct entry *entries,
                       const struct origin *origin, struct number_map *keys)
{
	const uint32_t twin =
	    first_with(keys, sum_of_part(results, entries, origin), origin->first_run);

	for (uint32_t i = origin->first_run; i < origin->end_run; i++) {
		const struct run *run = &results->runs[i];
		const char *id = run_env(run, "id");
		uint32_t same = id ? first_with(keys, mix(mix(0, id), own_label(run)), i)
		                   : twin + (i - origin->first_run);

		if (same == i && entries[i].values >= FEWEST_VALUES) {
			const uint32_t alike =
			    first_with(keys, mix(entries[i].sum, run->label), i);

			if (entries[alike].origin->reader != origin->reader)
				same = alike;
		}
		entries[i].first =
		    entries[same].first == NOT_FOUND ? i : entries[same].first;
	}
}

/* A mail often shows the summary of the results file that it carries. */
static bool is_summary_of(const struct run *summary, const struct run *run)
{
	char system[256] = "";

	if (summary->printed)
		return summary->label == run->label;
	/* lmbench's summary cuts the system's name short. */
	append(system, sizeof system, "%s %s",
	       run_env(run, "os") ? run_env(run, "os") : "", run->label);
	return run_env(summary, "os") && starts_with(system, run_env(summary, "os"));
}

static bool is_summary_beside_file(const struct results *results,
                                   const struct origins *origins,
                                   const struct origin *origin, const struct run *run)
{
	if (!run->printed && origin->reader != read_lmbench_tables)
		return false;
	for (const struct origin *other = origins->at;
	     other < origins->at + origins->count; other++)
		if (other->file_number == origin->file_number &&
		    is_results_file(other->reader) &&
		    is_summary_of(run, &results->runs[other->first_run]))
			return true;
	return false;
}

/* Leaves out the origin's runs that are not wanted, and says which are copies. */
static void choose(struct results *results, struct entry *entries,
                   const struct origins *origins, const struct origin *origin)
{
	struct source source = {results, origin->file, .line = origin->line};
	bool warned = false;

	for (uint32_t i = origin->first_run; i < origin->end_run; i++) {
		const struct run *run = &results->runs[i];
		struct entry *first = &entries[entries[i].first];
		const bool is_summary =
		    is_summary_beside_file(results, origins, origin, run);

		if (is_summary && !origin->left_out)
			warn_of(&source,
			        "passed over the summary of \"%.100s\", since this file "
			        "also holds results of that name",
			        run->label);
		if (is_summary || origin->left_out ||
		    (run->printed && !entries[i].values)) {
			entries[i].first = NOT_FOUND;
			continue;
		}
		if (first->keeper != NOT_FOUND && !warned) {
			warn_of(&source,
			        "named twice, or a copy of a run in %.380s; counted once",
			        first->origin->file);
			warned = true;
		}
		if (first->keeper == NOT_FOUND ||
		    entries[i].values + is_results_file(origin->reader) >
		        entries[first->keeper].values +
		            is_results_file(entries[first->keeper].origin->reader))
			first->keeper = i;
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

/* Two exports of one run may hold different metrics. None of those is lost. */
static void merge_values(struct results *results, const struct entry *entries)
{
	struct number_map owners = {0};

	for (int copies = 0; copies < 2; copies++)
		for (size_t k = 0; k < results->value_count; k++) {
			struct value *value = &results->values[k];
			const uint32_t first = entries[value->run].first;

			if (first == NOT_FOUND ||
			    (entries[first].keeper != value->run) != copies)
				continue;
			if (first_with(&owners, (uint64_t)first << 32 | value->metric,
			               value->run) == value->run)
				value->run = entries[first].keeper;
		}
	map_free(&owners);
}

static void keep_only_keepers(struct results *results, const struct entry *entries)
{
	const uint32_t count = results->run_count;
	uint32_t *numbers =
	    memset(allocate(count, sizeof *numbers), 0xff, count * sizeof *numbers);
	struct run *old = results->runs;

	results->runs = NULL;
	results->run_count = 0;
	for (uint32_t i = 0; i < count; i++)
		if (entries[i].keeper != NOT_FOUND) {
			numbers[entries[i].keeper] = results->run_count;
			*PUSH(results->runs, results->run_count) = old[entries[i].keeper];
		}
	for (uint32_t i = 0; i < count; i++)
		if (numbers[i] == NOT_FOUND) {
			free(old[i].env);
			free(old[i].jobs);
		}
	RENUMBER(results->values, results->value_count, numbers);
	RENUMBER(results->calm, results->calm_count, numbers);
	RENUMBER(results->remarks, results->remark_count, numbers);
	RENUMBER(results->causes.counters, results->causes.counters_count, numbers);
	RENUMBER(results->causes.profiles, results->causes.profile_count, numbers);
	free(numbers);
	free(old);
}

void drop_copies(struct results *results, const struct origins *origins)
{
	if (!origins->count)
		return;
	struct entry *entries = allocate(results->run_count, sizeof *entries);
	struct number_map keys = {0};
	bool any = false;

	for (uint32_t i = 0; i < results->run_count; i++)
		entries[i] = (struct entry){
		    .first = i, .keeper = i < origins->at->first_run ? i : NOT_FOUND};
	for (size_t k = 0; k < results->value_count; k++) {
		const struct value *value = &results->values[k];
		uint64_t bits;

		memcpy(&bits, &value->number, sizeof bits);
		entries[value->run].sum +=
		    mix(bits * 31, results->metrics[value->metric].name);
		entries[value->run].values++;
	}
	for (size_t k = 0; k < results->remark_count; k++)
		results->runs[results->remarks[k].run].identity +=
		    mix(mix(0, results->remarks[k].name), results->remarks[k].text);
	for (const struct origin *origin = origins->at;
	     origin < origins->at + origins->count; origin++) {
		for (uint32_t i = origin->first_run; i < origin->end_run; i++)
			entries[i].origin = origin;
		if (!origin->left_out)
			find_forms(results, entries, origin, &keys);
		choose(results, entries, origins, origin);
	}
	for (uint32_t i = 0; i < results->run_count; i++)
		any |= entries[i].keeper != i;
	if (any) {
		merge_values(results, entries);
		keep_only_keepers(results, entries);
	}
	map_free(&keys);
	free(entries);
}
