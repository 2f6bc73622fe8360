#include "judge/compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "judge/failures.h"
#include "judge/machine.h"
#include "judge/series.h"

/* Link order and alignment alone move a time by a few percent, and no count. */
#define TIMED_THRESHOLD 0.05
#define COUNTED_THRESHOLD 0.02

const char *const verdict_words[VERDICTS] = {"worse",    "better",  "same",  "unclear",
                                             "untested", "missing", "failed"};

/* Whether the patterns name a row above this one, as they do for NAME/copies=2. */
static bool is_below_named_row(const struct results *results, const char *name,
                               const char *patterns)
{
	char above[256] = "";

	append(above, sizeof above, "%s", name);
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

/* Whether each run of new took turns with the run of base that has its number. */
static bool took_turns(const struct results *results, const struct config *base,
                       const struct config *new)
{
	bool paired = base->run_count == new->run_count;

	for (uint32_t i = 0; paired && i < base->run_count; i++) {
		const char *pair = run_env(&results->runs[base->runs[i]], "pair");

		paired = pair && pair == run_env(&results->runs[new->runs[i]], "pair");
	}
	return paired;
}

static bool is_change(enum verdict verdict)
{
	return verdict == VERDICT_WORSE || verdict == VERDICT_BETTER;
}

/* Where scheduling decides a count, two boots can agree by luck. Its passes seldom do. */
static double error_of_counts(const struct results *results,
                              const struct comparison *comparison, uint32_t metric)
{
	double sum = 0, count = 0, last = 0;
	bool varies = false;

	for (uint32_t i = 0; i < results->causes.profile_count; i++) {
		const struct profile *profile = &results->causes.profiles[i];
		const uint32_t config = results->runs[profile->run].config;

		if (profile->metric == metric &&
		    (config == comparison->base || config == comparison->new)) {
			varies |= count > 0 && profile->error != last;
			sum += last = profile->error;
			count++;
		}
	}
	/* Passes that differ alike in every boot owe nothing to chance. */
	return varies ? sum / count : 0;
}

static struct change judge_on(const struct results *results,
                              const struct comparison *comparison, uint32_t metric,
                              enum basis basis, double risk)
{
	const struct series base = results_series_by(results, metric, comparison->base,
	                                             basis),
	                    new = results_series_by(results, metric, comparison->new,
	                                            basis);
	struct question asked =
	    question_for(&results->metrics[metric], basis, comparison->threshold, risk);
	const struct machine_state *machine = &comparison->machine;
	const bool timed = asked.noise != NOISE_OF_COUNTS;
	const bool drifts =
	    timed && basis == WHOLE_SPAN && results->metrics[metric].role != ROLE_CONTROL;
	const double drift = drifts ? log1p(machine->drift) : 0,
	             placing = placing_drift(results, comparison, base, new);

	asked.paired = comparison->paired && timed;
	asked.spread =
	    fmax(asked.spread,
	         drifts ? machine->spread : error_of_counts(results, comparison, metric));
	asked.drift = drift + placing;

	struct change row = judge_series(results, base, new, asked);
	const bool busy = timed && !comparison->paired &&
	                  (machine->busy[0] || machine->busy[1] ||
	                   (row.base.marks | row.new.marks) & MARK_BUSY);
	/* A percentile can have two levels a thousandfold apart, and keep to one for a
	 * while. */
	const bool thin_tail = timed && results->metrics[metric].owner != NOT_FOUND &&
	                       min_u64(base.count, new.count) < FEWEST_FOR_INTERVAL;

	row.basis = basis;
	if (is_change(row.verdict) &&
	    (busy || thin_tail || results->metrics[metric].role == ROLE_CONTROL))
		row.verdict = VERDICT_UNCLEAR;
	if (row.verdict == VERDICT_UNCLEAR && busy)
		row.doubt = DOUBT_COMPETITOR;
	else if (row.verdict == VERDICT_UNCLEAR && asked.drift > comparison->threshold)
		row.doubt = placing > drift ? DOUBT_PLACING : DOUBT_DRIFT;
	return row;
}

/* Undisturbed batches can miss a stall, or be too few. The whole spans hold all. */
static struct change heed_whole_spans(struct change calm, struct change whole)
{
	if (calm.verdict == VERDICT_WORSE || whole.verdict == VERDICT_UNTESTED)
		return calm;
	if (whole.verdict == VERDICT_WORSE || calm.verdict == VERDICT_UNTESTED)
		return whole;
	if (calm.verdict == VERDICT_SAME)
		return whole.by_total || is_change(whole.verdict) ? whole : calm;
	return calm.verdict == VERDICT_UNCLEAR && !calm.by_total &&
	               whole.verdict < VERDICT_UNCLEAR
	           ? whole
	           : calm;
}

/* The plugin also counts what the guest's clock once missed, or weighs it otherwise. */
static bool were_counted_alike(const struct results *results,
                               const struct comparison *comparison)
{
	return !config_env(results, comparison->base, "accel") ||
	       !config_env(results, comparison->new, "accel") ||
	       config_env(results, comparison->base, "counting") ==
	           config_env(results, comparison->new, "counting");
}

static struct change judge_row(const struct results *results,
                               const struct comparison *comparison, uint32_t metric,
                               double risk)
{
	struct change row = judge_on(results, comparison, metric, WHOLE_SPAN, risk);

	if (results_basis(results, metric, comparison->base, comparison->new) ==
	    UNDISTURBED)
		row = heed_whole_spans(
		    judge_on(results, comparison, metric, UNDISTURBED, risk), row);
	if (row.verdict < VERDICT_UNTESTED && !were_counted_alike(results, comparison)) {
		row.verdict = VERDICT_UNTESTED;
		row.doubt = DOUBT_COUNTING;
		row.bounds = (struct interval){NAN, NAN};
	}
	return row;
}

/* Headlines share the risk among themselves, since details outnumber them. */
static double risk_for(const struct results *results, const struct comparison *comparison,
                       bool headlines, double fewest_tests)
{
	const struct config *base = &results->configs[comparison->base];
	const bool stopped_when_decided = config_env(results, comparison->new, "limit");
	double tests = 0;

	for (uint32_t i = 0; i < base->metric_count; i++) {
		const struct metric *metric = &results->metrics[base->metrics[i]];

		tests += headlines ? metric->role == ROLE_HEADLINE : is_tallied(metric);
	}
	return risk_among(fmax(tests, fewest_tests)) /
	       (stopped_when_decided ? FEWEST_TESTS : 1);
}

struct comparison compare_configs(const struct results *results, uint32_t base,
                                  uint32_t new, struct compare_options options)
{
	struct comparison comparison = {
	    .base = base,
	    .new = new,
	    .threshold = threshold_of(results, options),
	    .paired =
	        took_turns(results, &results->configs[base], &results->configs[new]),
	    .counted = is_all_counted(results)};
	const double risks[2] = {risk_for(results, &comparison, false, options.tests),
	                         risk_for(results, &comparison, true, options.tests)};

	if (!comparison.counted)
		comparison.machine = read_machine(results, &comparison);
	comparison.disturbed = comparison.machine.drift > comparison.threshold ||
	                       comparison.machine.busy[0] || comparison.machine.busy[1];
	for (uint32_t i = 0; i < results->order_count; i++) {
		const uint32_t index = results->order[i];
		const struct metric *metric = &results->metrics[index];

		if (is_chosen(results, metric->name, options) &&
		    is_row_of(results, index, base, new))
			*PUSH(comparison.changes, comparison.change_count) =
			    judge_row(results, &comparison, index,
			              risks[metric->role == ROLE_HEADLINE]);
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
