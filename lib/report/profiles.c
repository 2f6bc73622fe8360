#include "report/profiles.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "judge/estimate.h"
#include "report/mail.h"

enum { MOST_SHOWN = 8, MOST_LIMITS = 3, MOST_POOLED = 2000, LONGEST_NAME = 48 };

static int by_size(const void *left, const void *right)
{
	const struct part *a = left, *b = right;

	if (fabs(a->amount) != fabs(b->amount))
		return fabs(a->amount) > fabs(b->amount) ? -1 : 1;
	return strcmp(a->name, b->name);
}

size_t sort_parts(struct part *parts, size_t count)
{
	qsort(parts, count, sizeof *parts, by_size);
	while (count && parts[count - 1].amount == 0)
		count--;
	return count;
}

/* Its number among the names; NOT_FOUND for the remainder, which is no function. */
static uint32_t add_name(struct dictionary *names, const struct function *function)
{
	char name[2 * LONGEST_NAME] = "";

	append(name, sizeof name, "%.*s%s%s", LONGEST_NAME, function->name,
	       strlen(function->name) > LONGEST_NAME ? "..." : "",
	       !function->kernel        ? " (user)"
	       : *function->name == '(' ? " in the kernel"
	                                : "");
	if (!strcmp(function->name, "(others)"))
		return NOT_FOUND;
	return names->count < MOST_POOLED ? dictionary_add(names, name)
	                                  : dictionary_find(names, name);
}

/* Fills the profile's column in a table that has a row for each name. */
static void add_profile(struct pooled *sum, const struct profile *profile,
                        const struct function *functions, double cost, double *column,
                        size_t columns)
{
	for (uint32_t i = 0; i < profile->count; i++) {
		const uint32_t name = add_name(&sum->names, &functions[i]);

		if (name == NOT_FOUND)
			continue;
		column[name * columns] += functions[i].share * cost;
		sum->costs[name].error = hypot(
		    sum->costs[name].error, functions[i].error * cost / (double)columns);
	}
	if (sum->exact || !profile->count)
		return;
	/* Only a list that was cut can lack more than a sample's worth. */
	sum->least = fmax(sum->least, cost * (profile->count < STORED_FUNCTIONS
	                                          ? 1 / (double)profile->samples
	                                          : functions[profile->count - 1].share));
	sum->freedom += (double)(profile->passes - 1);
}

struct pooled pool_profiles(const struct results *results, uint32_t metric,
                            uint32_t config, double row_cost)
{
	const struct causes *causes = &results->causes;
	struct profile *profiles = NULL;
	struct pooled sum = {0};
	size_t count = 0, most = 0;

	for (uint32_t i = 0; i < causes->profile_count; i++) {
		const struct profile *profile = &causes->profiles[i];

		if (profile->metric != metric || !profile->passes ||
		    results->runs[profile->run].config != config)
			continue;
		*PUSH(profiles, count) = *profile;
		most = min_u64(most + profile->count, MOST_POOLED);
		sum.exact |= !profile->samples;
		sum.limited |= profile->limit != NULL;
	}
	double *table = allocate(most * count, sizeof *table);

	sum.costs = lasting(most, sizeof *sum.costs);
	for (size_t p = 0; p < count; p++)
		add_profile(&sum, &profiles[p], causes->functions + profiles[p].first,
		            sum.exact ? profiles[p].unit_ns : row_cost, table + p, count);
	for (uint32_t i = 0; i < sum.names.count; i++) {
		double *amounts = table + i * count;

		sum.costs[i].name = sum.names.words[i];
		sum.costs[i].amount = sort_for_median(amounts, count);
		if (sum.exact)
			sum.costs[i].error = (amounts[count - 1] - *amounts) / 2;
	}
	free(table);
	free(profiles);
	return sum;
}

static bool is_rate(const struct metric *metric)
{
	return matches_any(metric->unit, "MB/s ops/s");
}

double unit_cost(const struct metric *metric, double value)
{
	return is_rate(metric) ? 1e9 / value : value;
}

const char *cost_unit(const struct metric *metric)
{
	return is_rate(metric) ? "ns" : metric->unit;
}

const char *cost_phrase(const struct metric *metric)
{
	return !is_rate(metric)               ? ""
	       : strcmp(metric->unit, "MB/s") ? " an operation"
	                                      : " a MB";
}

static void print_profile(const struct results *results, uint32_t index, uint32_t config)
{
	const struct metric *metric = &results->metrics[index];
	const double value = estimate_of(results_series(results, index, config)).figure,
	             cost = unit_cost(metric, value);
	const struct unit unit = unit_for(cost_unit(metric), cost);
	struct pooled profile = pool_profiles(results, index, config, cost);
	const size_t count =
	    value > 0 ? sort_parts(profile.costs, profile.names.count) : 0;

	if (count)
		mail_line(4, "%s%s: %s %s%s", metric->name,
		          results->config_count > 1
		              ? kept(" in %s", results->configs[config].name)
		              : "",
		          amount_text(cost, unit).s, unit.name, cost_phrase(metric));
	for (size_t i = 0; i < count && i < MOST_SHOWN; i++)
		if (profile.costs[i].amount > 0)
			mail_line(6, "  %9s %5s  %s",
			          amount_text(profile.costs[i].amount, unit).s,
			          percent_text(profile.costs[i].amount / cost).s,
			          profile.costs[i].name);
	dictionary_free(&profile.names);
}

void print_profiles(const struct results *results)
{
	mail_gap();
	mail_line(2, "Profiles: the largest parts of each row's cost");
	for (uint32_t i = 0; i < results->order_count; i++)
		for (uint32_t config = 0; config < results->config_count; config++)
			print_profile(results, results->order[i], config);
	mail_gap();
}

void print_profile_caveats(const struct results *results, bool shown)
{
	struct dictionary limits = {0};
	bool sampled = false;

	for (uint32_t i = 0; i < results->causes.profile_count; i++) {
		const struct profile *profile = &results->causes.profiles[i];

		sampled |= profile->samples > 0;
		if (profile->limit)
			add_once(words_under(&limits, profile->limit),
			         results->metrics[profile->metric].name);
	}
	for (uint32_t i = 0; i < limits.count && i < MOST_LIMITS; i++)
		mail_line(2, "%s: %.300s", list_text(limits.data[i], 1), limits.words[i]);
	dictionary_free(&limits);
	if (sampled && shown)
		mail_line(2,
		          "Profiles: inlining can move cost between names, and code that "
		          "runs with interrupts off is charged to what follows it.");
}
