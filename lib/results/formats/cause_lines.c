/* The counters, samples, function and unsampled lines of a results file. */
#include <string.h>

#include "results/formats/readers.h"

enum { MAX_COUNTER_NAMES = 256, MAX_FUNCTIONS = 2001 };

static bool next_amount(char **rest, double *number)
{
	const char *word = strtok_r(NULL, " ", rest);

	return word && parse_decimal(word, number) &&
	       (*number == 0 || *number >= 1e-30) && *number < 1e30;
}

static bool next_count(char **rest, uint64_t *count)
{
	const char *word = strtok_r(NULL, " ", rest);

	return word && parse_count(word, count);
}

static bool read_counters(struct results *results, struct counters counters, char *rest)
{
	struct causes *causes = &results->causes;
	const struct value *last =
	    results->value_count ? &results->values[results->value_count - 1] : NULL;
	double number;

	if (!next_amount(&rest, &number) || number == 0)
		return false;
	/* They go with the value before them, which may have been left out. */
	if (!last || last->metric != counters.metric || last->run != counters.run)
		return true;
	counters.units = (float)number;
	counters.value = (float)last->number;
	counters.first = causes->count_count;
	for (char *word, *equals; (word = strtok_r(NULL, " ", &rest)); counters.count++) {
		if (!(equals = strchr(word, '=')) ||
		    !parse_decimal(equals + 1, &number) || number < 0 || number > 1e30)
			return false;
		*equals = '\0';
		*PUSH(causes->counts, causes->count_count) = (struct count){
		    dictionary_add(&causes->counter_names, word), (float)number};
		if (causes->counter_names.count > MAX_COUNTER_NAMES)
			return false;
	}
	*PUSH(causes->counters, causes->counters_count) = counters;
	return true;
}

static bool read_function(struct results *results, struct profile *profile, char *rest)
{
	double ns, error;

	if (!profile || !(profile->unit_ns > 0) || profile->count == MAX_FUNCTIONS ||
	    !next_amount(&rest, &ns) || !next_amount(&rest, &error))
		return false;
	const char *where = strtok_r(NULL, " ", &rest), *name = strtok_r(NULL, "", &rest);

	if (!where || !name || !matches_any(where, "kernel user"))
		return false;
	*PUSH(results->causes.functions, results->causes.function_count) =
	    (struct function){results_keep(results, name), !strcmp(where, "kernel"),
	                      ns / profile->unit_ns, error / profile->unit_ns};
	profile->count++;
	return true;
}

/* A count's profile is exact: it has no samples, and its cost may be 0. */
static bool read_samples(struct profile *profile, char *rest)
{
	if (!next_amount(&rest, &profile->unit_ns) ||
	    !next_count(&rest, &profile->samples) ||
	    !next_count(&rest, &profile->passes) || !profile->passes)
		return false;
	const char *event = strtok_r(NULL, " ", &rest);

	profile->exact = event && !strcmp(event, "exact");
	if (profile->exact && !next_amount(&rest, &profile->error))
		profile->error = 0;
	return profile->exact || (profile->samples && profile->unit_ns > 0);
}

static bool read_profile(struct results *results, const char *kind, struct profile fresh,
                         char *rest)
{
	struct causes *causes = &results->causes;
	struct profile *profile =
	    causes->profile_count ? &causes->profiles[causes->profile_count - 1] : NULL;

	if (profile && (profile->metric != fresh.metric || profile->run != fresh.run))
		profile = NULL;
	if (!strcmp(kind, "function"))
		return read_function(results, profile, rest);
	if (!profile || !strcmp(kind, "samples")) {
		fresh.first = causes->function_count;
		*(profile = PUSH(causes->profiles, causes->profile_count)) = fresh;
	}
	if (!strcmp(kind, "samples"))
		return read_samples(profile, rest);
	const char *limit = strtok_r(NULL, "", &rest);

	profile->limit = results_keep(results, limit ? limit : "no reason given");
	return true;
}

bool read_cause_line(struct source *source, uint32_t run, const char *kind, char *line)
{
	struct results *results = source->results;
	char *rest;
	const char *name = strtok_r(trim(line), " ", &rest);
	const uint32_t metric =
	    name ? dictionary_find(&results->metric_names, name) : NOT_FOUND;

	if (metric == NOT_FOUND)
		return true; /* prose, or of a row that was cut out */
	if (strcmp(kind, "counters") != 0
	        ? read_profile(results, kind, (struct profile){metric, .run = run}, rest)
	        : read_counters(results, (struct counters){metric, .run = run}, rest))
		return true;
	return refuse(source, "a damaged %s line: see osgauge-results(5)", kind);
}
