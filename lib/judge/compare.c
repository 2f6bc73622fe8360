#include "judge/compare.h"

#include <stdlib.h>
#include <string.h>

#include "judge/failures.h"

/* Link order and alignment alone move a time by a few percent, and no count. */
#define TIMED_THRESHOLD 0.05
#define COUNTED_THRESHOLD 0.02

const char *const verdict_words[VERDICTS] = {"worse",    "better",  "same",  "unclear",
                                             "untested", "missing", "failed"};

const char *verdict_counts(const uint32_t tally[VERDICTS])
{
	struct words counts = {0};

	for (size_t i = 0; i < VERDICTS; i++)
		if (tally[i])
			add_word(&counts, kept("%u %s", tally[i], verdict_words[i]));
	return join_words(&counts, ", ");
}

/* Whether the patterns name a row above this one, as they do for NAME/copies=2. */
static bool is_below_named_row(const struct results *results, const char *name,
                               const char *patterns)
{
	char *above = kept("%s", name);

	for (char *slash; (slash = strrchr(above, '/'));) {
		*slash = 0;
		if (dictionary_find(&results->metric_names, above) != NOT_FOUND &&
		    matches_any(above, patterns))
			return true;
	}
	return false;
}

bool is_chosen(const struct results *results, const char *name,
               struct compare_options options)
{
	if (!options.only)
		return true;
	return options.exact && (strstr(name, "/stat=") ||
	                         is_below_named_row(results, name, options.only))
	           ? matches_any(name, options.only)
	           : is_selected(name, options.only);
}

/* A summary that leaves a detail out does not lack it. */
static bool is_row_of(const struct results *results, uint32_t metric, uint32_t base,
                      uint32_t new)
{
	const bool in_base = results_series(results, metric, base).count,
	           in_new = results_series(results, metric, new).count;

	if (in_base == in_new)
		return in_base;
	return results->metrics[metric].role == ROLE_HEADLINE ||
	       !is_printed(results, in_base ? new : base);
}

double threshold_of(const struct results *results, struct compare_options options)
{
	if (options.threshold > 0)
		return options.threshold;
	return is_all_counted(results) ? COUNTED_THRESHOLD : TIMED_THRESHOLD;
}

uint32_t count_tests(const struct results *results, uint32_t config, bool headlines)
{
	const struct config *side = &results->configs[config];
	uint32_t tests = 0;

	for (uint32_t i = 0; i < side->metric_count; i++) {
		const struct metric *metric = &results->metrics[side->metrics[i]];

		tests += headlines ? metric->role == ROLE_HEADLINE : is_tallied(metric);
	}
	return tests;
}

struct comparison compare_configs(const struct results *results, uint32_t base,
                                  uint32_t new, struct compare_options options)
{
	const struct config *from = &results->configs[base], *to = &results->configs[new];
	struct comparison comparison = begin_comparison(
	    results, run_set_of(results, from->runs, from->run_count),
	    run_set_of(results, to->runs, to->run_count), threshold_of(results, options));
	const uint32_t tests[2] = {count_tests(results, base, false),
	                           count_tests(results, base, true)};

	for (uint32_t i = 0; i < results->order_count; i++) {
		const uint32_t index = results->order[i];
		const struct metric *metric = &results->metrics[index];

		if (is_chosen(results, metric->name, options) &&
		    is_row_of(results, index, base, new))
			*PUSH(comparison.changes, comparison.change_count) =
			    judge_row(results, &comparison, index,
			              tests[metric->role == ROLE_HEADLINE]);
	}
	mark_failures(results, &comparison, options.only);
	for (uint32_t i = 0; i < comparison.change_count; i++)
		if (is_tallied(&results->metrics[comparison.changes[i].metric]))
			comparison.tally[comparison.changes[i].verdict]++;
	return comparison;
}

void comparison_free(struct comparison *comparison)
{
	free(comparison->changes);
	*comparison = (struct comparison){0};
}
