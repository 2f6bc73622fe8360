#include "report/trend/steps.h"

#include <math.h>
#include <stdlib.h>

bool is_step(const struct comparison *pair, const struct change *change)
{
	return change->verdict == VERDICT_WORSE || change->verdict == VERDICT_BETTER ||
	       (change->verdict == VERDICT_UNTESTED &&
	        fabs(change->change) >= pair->threshold);
}

/* Keeps the changes of the metrics whose entry in bases is this base. */
static void add_pair(struct steps *steps, const struct results *results, uint32_t base,
                     uint32_t new, const uint32_t *bases)
{
	const struct compare_options options = {0};
	struct comparison pair = compare_configs(results, base, new, options);
	uint32_t kept = 0;

	for (uint32_t i = 0; i < pair.change_count; i++) {
		const struct change change = pair.changes[i];

		if (bases[change.metric] != base || change.verdict == VERDICT_MISSING ||
		    results->metrics[change.metric].role == ROLE_CONTROL)
			continue;
		steps->moved[change.metric] |= is_step(&pair, &change);
		pair.changes[kept++] = change;
	}
	pair.change_count = kept;
	*PUSH(steps->pairs, steps->count) = pair;
}

struct steps find_steps(const struct results *results)
{
	struct steps steps = {.moved =
	                          allocate(results->metric_count, sizeof *steps.moved)};
	uint32_t *bases = allocate(results->metric_count, sizeof *bases);
	uint32_t *paired_with = allocate(results->config_count, sizeof *paired_with);

	for (uint32_t m = 0; m < results->metric_count; m++)
		bases[m] = NOT_FOUND;
	for (uint32_t new = 0; new < results->config_count; new ++) {
		for (uint32_t m = 0; m < results->metric_count; m++) {
			const uint32_t base = bases[m];

			if (base == NOT_FOUND || paired_with[base] == new ||
			    !results_series(results, m, new).count)
				continue;
			paired_with[base] = new;
			add_pair(&steps, results, base, new, bases);
		}
		for (uint32_t m = 0; m < results->metric_count; m++)
			if (results_series(results, m, new).count)
				bases[m] = new;
	}
	steps.last_is_creep = results->config_count > 2;
	if (steps.last_is_creep) {
		for (uint32_t m = 0; m < results->metric_count; m++)
			bases[m] = steps.moved[m] ? NOT_FOUND : 0;
		add_pair(&steps, results, 0, results->config_count - 1, bases);
	}
	free(paired_with);
	free(bases);
	return steps;
}

const struct change *undoing(const struct steps *steps, const struct comparison *pair,
                             const struct change *change)
{
	for (const struct comparison *next = pair + 1; next < steps->pairs + steps->count;
	     next++)
		for (uint32_t i = 0; next->base == pair->new &&i < next->change_count;
		     i++) {
			const struct change *back = &next->changes[i];

			if (back->metric == change->metric && is_step(next, back) &&
			    fabs(back->new.median / change->base.median - 1) <
			        pair->threshold)
				return back;
		}
	return NULL;
}

struct findings find_in(const struct history *history)
{
	if (history->is_long)
		return find_in_long(history);
	struct steps steps = find_steps(history->results);
	struct findings findings = {0};
	bool *returning = allocate(history->results->metric_count, sizeof *returning);

	for (size_t p = 0; p < steps.count; p++) {
		const struct comparison *pair = &steps.pairs[p];

		for (uint32_t i = 0; i < pair->change_count; i++) {
			const struct change *change = &pair->changes[i];

			if (!is_step(pair, change))
				continue;
			if (returning[change->metric]) {
				returning[change->metric] = false;
				continue;
			}
			returning[change->metric] = undoing(&steps, pair, change);
			*PUSH(findings.at, findings.count) = (struct finding)
			{
				returning[change->metric] ? SPIKE : STEP
				, *change, pair->base, pair->base, pair->new, pair->new,
				    .gradual = steps.last_is_creep &&p + 1 == steps.count
			};
		}
	}
	free(returning);
	steps_free(&steps);
	return findings;
}

void steps_free(struct steps *steps)
{
	for (size_t i = 0; i < steps->count; i++)
		comparison_free(&steps->pairs[i]);
	free(steps->pairs);
	free(steps->moved);
}
