#include "report/profiles.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "judge/estimate.h"
#include "report/mail.h"

enum { MOST_SHOWN = 8, MOST_LIMITS = 3, MOST_POOLED = 2000, LONGEST_NAME = 48 };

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

/* Fills a table with a row for each name, and a column for each of the profiles. */
static void spread_out(const struct causes *causes, const struct profile *profiles,
                       size_t count, double row_cost, struct pooled *sum, double *table)
{
	for (size_t p = 0; p < count; p++) {
		const struct profile *profile = &profiles[p];
		const struct function *functions = causes->functions + profile->first;
		const double cost = sum->exact ? profile->unit_ns : row_cost;

		for (uint32_t i = 0; i < profile->count; i++) {
			const uint32_t name = add_name(&sum->names, &functions[i]);

			if (name == NOT_FOUND)
				continue;
			table[name * count + p] += functions[i].share * cost;
			sum->costs[name].error =
			    hypot(sum->costs[name].error,
			          functions[i].error * cost / (double)count);
		}
		if (sum->exact || !profile->count)
			continue;
		/* Only a list that was cut can lack more than a sample's worth. */
		sum->least =
		    fmax(sum->least, cost * (profile->count < STORED_FUNCTIONS
		                                 ? 1 / (double)profile->samples
		                                 : functions[profile->count - 1].share));
		sum->freedom += (double)(profile->passes - 1);
	}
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

	sum.costs = allocate(most, sizeof *sum.costs);
	spread_out(causes, profiles, count, row_cost, &sum, table);
	for (uint32_t i = 0; i < sum.names.count; i++) {
		double *amounts = table + i * count;

		sort_numbers(amounts, count);
		sum.costs[i].amount = sorted_median(amounts, count);
		if (sum.exact)
			sum.costs[i].error = (amounts[count - 1] - *amounts) / 2;
	}
	free(table);
	free(profiles);
	return sum;
}

void pooled_free(struct pooled *pooled)
{
	dictionary_free(&pooled->names);
	free(pooled->costs);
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

/* Takes the functions out of the profile, largest first. */
static void print_profile(const struct results *results, uint32_t index, uint32_t config,
                          struct pooled *profile, double cost)
{
	const struct metric *metric = &results->metrics[index];
	const struct unit unit = unit_for(cost_unit(metric), cost);

	mail_line(4, "%s%s%s: %s %s%s", metric->name,
	          results->config_count > 1 ? " in " : "",
	          results->config_count > 1 ? results->configs[config].name : "",
	          amount_text(cost, unit).s, unit.name, cost_phrase(metric));
	for (int shown = 0; shown < MOST_SHOWN; shown++) {
		struct cost *largest = profile->costs;

		for (uint32_t i = 1; i < profile->names.count; i++)
			if (profile->costs[i].amount > largest->amount)
				largest = &profile->costs[i];
		if (largest->amount <= 0)
			break;
		mail_line(6, "  %9s %5s  %s", amount_text(largest->amount, unit).s,
		          percent_text(largest->amount / cost).s,
		          profile->names.words[largest - profile->costs]);
		largest->amount = 0;
	}
}

void print_profiles(const struct results *results)
{
	size_t shown = 0;

	for (uint32_t i = 0; results->causes.function_count && i < results->order_count;
	     i++)
		for (uint32_t config = 0; config < results->config_count; config++) {
			const uint32_t index = results->order[i];
			const double value =
			    estimate_of(results_series(results, index, config)).figure;

			if (!(value > 0))
				continue;
			const double cost = unit_cost(&results->metrics[index], value);
			struct pooled profile =
			    pool_profiles(results, index, config, cost);

			if (profile.names.count && !shown++) {
				mail_gap();
				mail_line(
				    2, "Profiles: the largest parts of each row's cost");
			}
			if (profile.names.count)
				print_profile(results, index, config, &profile, cost);
			pooled_free(&profile);
		}
	print_profile_caveat(results);
}

void print_profile_limits(const struct results *results)
{
	const struct causes *causes = &results->causes;
	struct dictionary said = {0};

	for (uint32_t i = 0; i < causes->profile_count && said.count < MOST_LIMITS; i++) {
		const struct profile *profile = &causes->profiles[i];
		bool others = false;

		if (!profile->limit || !dictionary_add_new(&said, profile->limit))
			continue;
		for (uint32_t k = i; k < causes->profile_count; k++)
			others |= causes->profiles[k].limit == profile->limit &&
			          causes->profiles[k].metric != profile->metric;
		mail_line(2, "%s%s: %.300s", results->metrics[profile->metric].name,
		          others ? " and others" : "", profile->limit);
	}
	dictionary_free(&said);
}

void print_profile_caveat(const struct results *results)
{
	bool sampled = false;

	for (uint32_t i = 0; i < results->causes.profile_count; i++)
		sampled |= results->causes.profiles[i].samples > 0;
	if (sampled)
		mail_line(
		    2,
		    "Profiles: inlining can move cost between names, and code that runs "
		    "with interrupts off is charged to what follows it.");
}
