/* A series of versions: the best, the steps, growing spreads and gaps. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/commands.h"
#include "report/counts.h"
#include "report/mail.h"
#include "report/trend/long.h"
#include "report/trend/steps.h"
#include "results/units.h"

#define WIDEST_NAME 16
#define MOST_GAPS 3
#define SPREAD_GROWTH 4
#define SPREAD_WORTH_A_LINE 0.03

/* Prints a heading before its first line only. */
static void begin_section(const char **heading)
{
	if (*heading) {
		mail_gap();
		mail_line(2, "%s", *heading);
	}
	*heading = NULL;
}

static bool is_ranked(const struct metric *metric)
{
	return metric->role == ROLE_HEADLINE && metric->better != BETTER_NONE;
}

/* The caller frees them. */
static struct estimate *estimates_by_config(const struct results *results,
                                            uint32_t metric)
{
	return estimates_of(
	    &(struct history){.results = results, .count = results->config_count},
	    metric);
}

static uint32_t configs_with(const struct results *results, uint32_t metric)
{
	return count_points_with(&(struct history){.results = results}, metric);
}

static void print_tally(const struct results *results, const struct steps *steps)
{
	uint32_t tally[VERDICTS] = {0};

	for (size_t p = 0; p < steps->count; p++) {
		const struct comparison *pair = &steps->pairs[p];
		const bool creep = steps->last_is_creep && p + 1 == steps->count;

		for (uint32_t i = 0; i < pair->change_count; i++)
			tally[pair->changes[i].verdict] +=
			    is_tallied(&results->metrics[pair->changes[i].metric]) &&
			    (!creep || is_step(pair, &pair->changes[i]));
	}
	mail_line(2, "Steps: %u worse, %u better, %u same, %u unclear, %u untested",
	          tally[VERDICT_WORSE], tally[VERDICT_BETTER], tally[VERDICT_SAME],
	          tally[VERDICT_UNCLEAR], tally[VERDICT_UNTESTED]);
	if (tally[VERDICT_UNCLEAR])
		mail_line(
		    2, "An unclear step may hide a change: compare its two versions to "
		       "see.");
}

/* Adds up the logarithms of the rows that every version has, and counts those rows. */
static uint32_t add_scores(const struct results *results, double *scores)
{
	const bool counted = is_all_counted(results);
	uint32_t rows = 0;

	for (uint32_t m = 0; m < results->metric_count; m++) {
		/* Counts are never averaged into times. */
		if (!is_ranked(&results->metrics[m]) ||
		    (is_count(&results->metrics[m]) && !counted) ||
		    configs_with(results, m) < results->config_count)
			continue;
		struct estimate *estimates = estimates_by_config(results, m);
		const double sign = results->metrics[m].better == BETTER_HIGHER ? 1 : -1;
		bool whole = true;

		for (uint32_t c = 0; c < results->config_count; c++)
			whole &= estimates[c].kind != NO_VALUE &&
			         !(estimates[c].marks & MARK_BOUND);
		for (uint32_t c = 0; whole && c < results->config_count; c++)
			scores[c] += sign * log(estimates[c].median);
		rows += whole;
		free(estimates);
	}
	return rows;
}

static void print_best_overall(const struct results *results, const bool *moved)
{
	double *scores = allocate(results->config_count, sizeof *scores);
	const uint32_t rows = add_scores(results, scores);
	uint32_t best = 0, next = NOT_FOUND;
	bool any_step = false;

	for (uint32_t m = 0; m < results->metric_count; m++)
		any_step |= moved[m];
	for (uint32_t c = 0; c < results->config_count; c++)
		if (scores[c] > scores[best])
			best = c;
	for (uint32_t c = 0; c < results->config_count; c++)
		if (c != best && (next == NOT_FOUND || scores[c] > scores[next]))
			next = c;
	if (!any_step)
		mail_line(2, "No version is best: no step was found.");
	else if (rows)
		mail_line(2,
		          "Best overall: %s, %.1f%% ahead of %s (the geometric mean of "
		          "%u shared row%s; not a verdict)",
		          results->configs[best].name,
		          100 * expm1((scores[best] - scores[next]) / rows),
		          results->configs[next].name, rows, rows == 1 ? "" : "s");
	free(scores);
}

static void print_best(const struct summary *summary, uint32_t index,
                       const char **heading)
{
	const struct results *results = summary->results;
	const struct metric *metric = &results->metrics[index];
	struct estimate *estimates = estimates_by_config(results, index);
	struct best best = {0};
	uint32_t winner = NOT_FOUND, near = 0;
	char rest[100] = "";

	for (uint32_t c = 0; c < results->config_count; c++)
		best_consider(&best, metric, estimates[c]);
	for (uint32_t c = 0; c < results->config_count; c++) {
		const bool equal = estimates[c].median == best.estimate.median;

		if (equal && winner == NOT_FOUND)
			winner = c;
		else
			near += equal || is_near_best(&estimates[c], &best);
	}
	const struct estimate last = estimates[results->config_count - 1];
	const struct unit unit = unit_for(metric->unit, best.estimate.median);

	if (last.kind != NO_VALUE && last.median != best.estimate.median)
		append(rest, sizeof rest, "; last %s",
		       step_text(last.median / best.estimate.median - 1).s);
	if (near)
		append(rest, sizeof rest, "; %u as good", near);
	if (best_ranks(&best)) {
		begin_section(heading);
		mail_line(6, "  %s: best in %s, %s %s%s", metric->name,
		          config_head(results, winner, summary->numbered),
		          number_text(best.estimate.median / unit.size).s, unit.name,
		          rest);
	}
	free(estimates);
}

/* Spreads of a few values vary widely by chance, so one must also dwarf the usual. */
static void print_spreads(const struct summary *summary, uint32_t index,
                          const char **heading)
{
	const struct results *results = summary->results;

	if (configs_with(results, index) < 2)
		return;
	struct estimate *estimates = estimates_by_config(results, index);
	uint32_t previous = NOT_FOUND, count = 0;
	double total = 0;

	for (uint32_t c = 0; c < results->config_count; c++) {
		const double spread = estimates[c].spread;

		if (results_series(results, index, c).count < 3)
			continue;
		if (count && spread >= SPREAD_WORTH_A_LINE &&
		    spread > SPREAD_GROWTH * estimates[previous].spread &&
		    spread > SPREAD_GROWTH * total / count) {
			begin_section(heading);
			mail_line(6, "  %s -> %s: %s, spread %s -> %s",
			          config_head(results, previous, summary->numbered),
			          config_head(results, c, summary->numbered),
			          results->metrics[index].name,
			          percent_text(estimates[previous].spread).s,
			          percent_text(spread).s);
		}
		previous = c;
		total += spread;
		count++;
	}
	free(estimates);
}

static void print_gaps(const struct history *history, uint32_t index,
                       const char **heading)
{
	uint32_t gaps = 0, missing = 0, measured;
	uint32_t *points = points_with(history, index, &measured);
	const uint32_t count = history->count;
	char where[300] = "";

	for (uint32_t i = 0; i <= measured; i++) {
		const uint32_t start = i ? points[i - 1] + 1 : 0,
		               end = i < measured ? points[i] : count;

		missing += end - start;
		if (end == start || ++gaps > MOST_GAPS)
			continue;
		if (end - start == 1)
			append(where, sizeof where, ", in %.40s",
			       point_name(history, start));
		else if (!start && end < count)
			append(where, sizeof where, ", before %.40s",
			       point_name(history, end));
		else
			append(where, sizeof where, ", from %.40s to %.40s",
			       point_name(history, start), point_name(history, end - 1));
	}
	const struct metric *metric = &history->results->metrics[index];
	const char *cause = history->by_run && metric->basis == UNDISTURBED
	                        ? "disturbed or missing"
	                        : "missing";

	if (gaps)
		begin_section(heading);
	if (gaps > MOST_GAPS)
		mail_line(6, "  %s: %s in %u of %u %ss", metric->name, cause, missing,
		          count, point_noun(history));
	else if (gaps)
		mail_line(6, "  %s: %s%s", metric->name, cause, where + 1);
	free(points);
}

/* Calls print for each headline row, or each one that is wanted. */
static void print_section(const struct summary *summary, const char *heading,
                          const bool *wanted,
                          void (*print)(const struct summary *, uint32_t, const char **))
{
	const struct results *results = summary->results;

	for (uint32_t i = 0; i < results->order_count; i++) {
		const uint32_t metric = results->order[i];

		if (results->metrics[metric].role == ROLE_HEADLINE &&
		    (!wanted || wanted[metric]))
			print(summary, metric, &heading);
	}
}

static bool has_step(const struct comparison *pair)
{
	for (uint32_t i = 0; i < pair->change_count; i++)
		if (is_step(pair, &pair->changes[i]))
			return true;
	return false;
}

static void print_pairs(const struct summary *summary, const struct steps *steps)
{
	const char *heading =
	    "Steps (change of the value, its 95% interval, and medians)";

	for (size_t p = 0; p < steps->count; p++) {
		const struct comparison *pair = &steps->pairs[p];

		if (steps->last_is_creep && p + 1 == steps->count)
			heading = "From first to last, with no single step found";
		if (!has_step(pair) &&
		    (!(pair->disturbed || pair->machine.unlike) || !pair->change_count))
			continue;
		begin_section(&heading);
		print_steps(summary, steps, pair);
	}
}

/* Each of these two sets, by metric, whether it took a step. */
static void print_short(struct summary *summary, bool *moved)
{
	const struct results *results = summary->results;
	struct steps steps = find_steps(results);

	for (uint32_t c = 0; c < results->config_count; c++)
		summary->numbered |= strlen(results->configs[c].name) > WIDEST_NAME;
	print_tally(results, &steps);
	print_pairs(summary, &steps);
	memcpy(moved, steps.moved, results->metric_count * sizeof *moved);
	steps_free(&steps);
}

static void print_long(const struct history *history, bool *moved)
{
	const struct findings findings = find_in_long(history);

	print_findings(history, &findings);
	for (size_t i = 0; i < findings.count; i++)
		moved[findings.at[i].change.metric] |= findings.at[i].kind == STEP;
	free(findings.at);
}

bool has_trend(const struct results *results)
{
	return results->config_count > 1 || results->run_count >= FEWEST_IN_LONG;
}

void print_trend(const struct results *results)
{
	struct history history = history_of(results);
	struct summary summary = {.results = results};
	bool *moved = allocate(results->metric_count, sizeof *moved);
	const char *heading = "Gaps";

	if (history.is_long)
		print_long(&history, moved);
	else
		print_short(&summary, moved);
	if (!history.by_run) {
		mail_gap();
		print_best_overall(results, moved);
		print_section(
		    &summary,
		    "Best version of each row that moved (\"as good\": spreads overlap)",
		    moved, print_best);
		print_section(&summary, "Where the spread grew (seen, not tested)", NULL,
		              print_spreads);
	}
	for (uint32_t i = 0; i < results->order_count; i++)
		if (results->metrics[results->order[i]].role == ROLE_HEADLINE)
			print_gaps(&history, results->order[i], &heading);
	mail_gap();
	print_header(results, (struct header_style){.numbered = summary.numbered,
	                                            .ends_only = history.is_long});
	free(moved);
	history_free(&history);
}

static void print_pairs_tsv(const struct results *results)
{
	struct steps steps = find_steps(results);

	for (size_t p = 0; p < steps.count; p++) {
		const struct comparison *pair = &steps.pairs[p];

		for (uint32_t i = 0; i < pair->change_count; i++)
			if (is_step(pair, &pair->changes[i]))
				print_change_row(results, pair, &pair->changes[i]);
	}
	steps_free(&steps);
}

void print_trend_tsv(const struct results *results)
{
	struct history history = history_of(results);

	print_change_header();
	if (history.is_long) {
		const struct findings findings = find_in_long(&history);

		print_findings_tsv(&history, &findings);
		free(findings.at);
	} else {
		print_pairs_tsv(results);
	}
	history_free(&history);
}
