#include "report/profiles.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "judge/estimate.h"
#include "report/mail.h"

enum { MOST_SHOWN = 8, MOST_LIMITS = 3, MOST_POOLED = 2000 };

struct function *find_function(const struct pooled *profile,
                               const struct function *wanted)
{
	for (size_t i = 0; i < profile->count; i++)
		if (profile->at[i].name == wanted->name &&
		    profile->at[i].kernel == wanted->kernel)
			return &profile->at[i];
	return NULL;
}

static int by_falling_share(const void *first, const void *second)
{
	const struct function *a = first, *b = second;

	return a->share != b->share ? (a->share < b->share) - (a->share > b->share)
	                            : strcmp(a->name, b->name);
}

static void add_profile(struct pooled *sum, const struct function *functions,
                        const struct profile *profile)
{
	for (const struct function *at = functions; at < functions + profile->count;
	     at++) {
		struct function *total = find_function(sum, at);

		if (total) {
			total->share += at->share;
			total->error = hypot(total->error, at->error);
		} else if (sum->count < MOST_POOLED) {
			*PUSH(sum->at, sum->count) = *at;
		}
	}
	/* Only a list that was cut can lack more than a sample's worth. */
	sum->least = fmax(sum->least, profile->count < STORED_FUNCTIONS
	                                  ? 1 / (double)profile->samples
	                                  : functions[profile->count - 1].share);
	sum->freedom += (double)(profile->passes - 1);
}

struct pooled pool_profiles(const struct results *results, uint32_t metric,
                            uint32_t config)
{
	const struct causes *causes = &results->causes;
	struct pooled sum = {0};
	double runs = 0;

	for (uint32_t i = 0; i < causes->profile_count; i++) {
		const struct profile *profile = &causes->profiles[i];

		if (profile->metric != metric || !profile->count ||
		    results->runs[profile->run].config != config)
			continue;
		add_profile(&sum, causes->functions + profile->first, profile);
		sum.limited |= profile->limit != NULL;
		runs++;
	}
	for (size_t i = 0; i < sum.count; i++) {
		sum.at[i].share /= runs;
		sum.at[i].error /= runs;
	}
	if (sum.count)
		qsort(sum.at, sum.count, sizeof *sum.at, by_falling_share);
	return sum;
}

double unit_cost(const struct metric *metric, double value)
{
	if (matches_any(metric->unit, "ns insn"))
		return value;
	return matches_any(metric->unit, "MB/s ops/s") ? 1e9 / value : 0;
}

const char *cost_unit(const struct metric *metric)
{
	return strcmp(metric->unit, "insn") ? "ns" : "insn";
}

const char *unit_phrase(const struct metric *metric)
{
	return strcmp(metric->unit, "MB/s") ? "an operation" : "a MB";
}

void name_function(char text[LONGEST_FUNCTION_TEXT + 1], const char *name, bool kernel,
                   const char *remark)
{
	char tail[32] = "";

	append(tail, sizeof tail, "%s%s",
	       !kernel        ? " (user)"
	       : *name == '(' ? " in the kernel"
	                      : "",
	       remark);
	const int room = LONGEST_FUNCTION_TEXT - (int)strlen(tail);
	const bool fits = strlen(name) <= (size_t)room;

	*text = '\0';
	append(text, LONGEST_FUNCTION_TEXT + 1, "%.*s%s%s", fits ? room : room - 3, name,
	       fits ? "" : "...", tail);
}

static void print_profile(const struct results *results, uint32_t index, uint32_t config,
                          const struct pooled *profile)
{
	const struct metric *metric = &results->metrics[index];
	const double ns =
	    unit_cost(metric, estimate_of(results_series(results, index, config)).median);
	const struct unit unit = unit_for(cost_unit(metric), ns);
	char name[LONGEST_FUNCTION_TEXT + 1];

	mail_line(4, "%s%s%s: %s %s %s", metric->name,
	          results->config_count > 1 ? " in " : "",
	          results->config_count > 1 ? results->configs[config].name : "",
	          amount_text(ns, unit).s, unit.name, unit_phrase(metric));
	for (size_t i = 0; i < profile->count && i < MOST_SHOWN; i++) {
		name_function(name, profile->at[i].name, profile->at[i].kernel, "");
		mail_line(6, "  %9s %5s  %s",
		          amount_text(profile->at[i].share * ns, unit).s,
		          percent_text(profile->at[i].share).s, name);
	}
}

void print_profiles(const struct results *results)
{
	size_t shown = 0;

	for (uint32_t i = 0; results->causes.function_count && i < results->order_count;
	     i++)
		for (uint32_t config = 0; config < results->config_count; config++) {
			const uint32_t index = results->order[i];
			const struct pooled profile =
			    pool_profiles(results, index, config);

			if (profile.count &&
			    results_series(results, index, config).count &&
			    unit_cost(&results->metrics[index], 1) > 0) {
				if (!shown++) {
					mail_gap();
					mail_line(2,
					          "Profiles: the largest parts of each "
					          "row's CPU time");
				}
				print_profile(results, index, config, &profile);
			}
			free(profile.at);
		}
	if (shown)
		print_profile_caveat();
}

void print_profile_limits(const struct results *results, const uint32_t *configs)
{
	const struct causes *causes = &results->causes;
	struct dictionary said = {0};

	for (uint32_t i = 0; i < causes->profile_count && said.count < MOST_LIMITS; i++) {
		const struct profile *profile = &causes->profiles[i];
		const uint32_t config = results->runs[profile->run].config,
		               known = said.count;
		uint32_t alike = 0;

		if (!profile->limit ||
		    (configs && config != configs[0] && config != configs[1]) ||
		    dictionary_add(&said, profile->limit) != known)
			continue;
		for (uint32_t k = i; k < causes->profile_count; k++)
			alike += causes->profiles[k].limit == profile->limit &&
			         causes->profiles[k].metric != profile->metric;
		mail_line(2, "%s%s: %.300s", results->metrics[profile->metric].name,
		          alike ? " and others" : "", profile->limit);
	}
	dictionary_free(&said);
}

void print_profile_caveat(void)
{
	mail_line(2, "Profiles: inlining can move cost between names, and code that runs "
	             "with interrupts off is charged to what follows it.");
}
