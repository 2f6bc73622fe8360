#include "report/profiles.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "judge/estimate.h"
#include "report/mail.h"
#include "results/read.h"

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

/* A name's row has its cost in each of the profiles, and then their joint error. */
static void add_function(struct dictionary *rows, const struct function *function,
                         double cost, size_t column, size_t columns)
{
	char name[2 * LONGEST_NAME] = "";

	append(name, sizeof name, "%.*s%s%s", LONGEST_NAME, function->name,
	       strlen(function->name) > LONGEST_NAME ? "..." : "",
	       !function->kernel        ? " (user)"
	       : *function->name == '(' ? " in the kernel"
	                                : "");
	/* The remainder is no function. */
	if (!strcmp(function->name, "(others)") ||
	    (rows->count == MOST_POOLED && dictionary_find(rows, name) == NOT_FOUND))
		return;
	double *row = dictionary_data(rows, name, (columns + 1) * sizeof *row);

	row[column] += function->share * cost;
	row[columns] = hypot(row[columns], function->error * cost / (double)columns);
}

struct pooled pool_profiles(const struct results *results, uint32_t metric,
                            uint32_t config, double row_cost)
{
	const struct causes *causes = &results->causes;
	struct profile *all = NULL;
	struct pooled sum = {0};
	size_t count = 0;

	for (uint32_t i = 0; i < causes->profile_count; i++)
		if (causes->profiles[i].metric == metric && causes->profiles[i].passes &&
		    results->runs[causes->profiles[i].run].config == config)
			*PUSH(all, count) = causes->profiles[i];
	for (size_t p = 0; p < count; p++) {
		const struct function *functions = causes->functions + all[p].first;

		sum.exact |= all[p].exact;
		sum.limited |= all[p].limit != NULL;
		for (uint32_t i = 0; i < all[p].count; i++)
			add_function(&sum.names, &functions[i],
			             all[p].exact ? all[p].unit_ns : row_cost, p, count);
		if (all[p].exact || !all[p].count)
			continue;
		/* Only a list that was cut can lack more than a sample's worth. */
		sum.least =
		    fmax(sum.least, row_cost * (all[p].count < STORED_FUNCTIONS
		                                    ? 1 / (double)all[p].samples
		                                    : functions[all[p].count - 1].share));
		sum.freedom += (double)(all[p].passes - 1);
	}
	sum.costs = lasting(sum.names.count, sizeof *sum.costs);
	for (uint32_t i = 0; i < sum.names.count; i++) {
		double *row = sum.names.data[i], median = sort_for_median(row, count);

		sum.costs[i] = (struct part){
		    sum.names.words[i], median,
		    .error = sum.exact ? (row[count - 1] - *row) / 2 : row[count]};
	}
	free(all);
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
		          amount_text(cost, unit), unit.name, cost_phrase(metric));
	for (size_t i = 0; i < count && i < MOST_SHOWN; i++)
		if (profile.costs[i].amount > 0)
			mail_line(6, "  %9s %5s  %s",
			          amount_text(profile.costs[i].amount, unit),
			          percent_text(profile.costs[i].amount / cost),
			          profile.costs[i].name);
	dictionary_free(&profile.names);
}

void print_profiles(const struct results *results)
{
	mail_gap();
	mail_line(2, PROFILES_TITLE);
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
