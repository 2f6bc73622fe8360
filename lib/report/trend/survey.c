/* What is seen along a history but not judged: the best, spreads that grew, and gaps. */
#include <math.h>
#include <stdlib.h>

#include "report/best.h"
#include "report/mail.h"
#include "report/trend/text.h"

#define MOST_GAPS 3
#define SPREAD_GROWTH 4
#define SPREAD_WORTH_A_LINE 0.03

struct survey {
	const struct history *history;
	const struct metric *metric;
	struct estimate *estimates; /* of that metric, by point */
	struct table best;
	struct words spreads, gaps;
	double *scores; /* by point: the sum of the logarithms of the shared rows */
	uint32_t shared_rows;
};

/* Takes the rows that every version has. Counts are never averaged into times. */
static void add_score(struct survey *survey)
{
	const struct metric *metric = survey->metric;
	const uint32_t count = survey->history->count;

	if (metric->better == BETTER_NONE || (starts_with(metric->unit, INSTRUCTIONS) &&
	                                      survey->history->results->has_times))
		return;
	for (uint32_t i = 0; i < count; i++)
		if (!(survey->estimates[i].median > 0) ||
		    survey->estimates[i].marks & MARK_BOUND)
			return;
	for (uint32_t i = 0; i < count; i++)
		survey->scores[i] += (metric->better == BETTER_HIGHER ? 1 : -1) *
		                     log(survey->estimates[i].median);
	survey->shared_rows++;
}

static void print_best_overall(const struct survey *survey)
{
	const double *scores = survey->scores;
	uint32_t best = scores[1] > scores[0], next = !best;

	for (uint32_t i = 2; i < survey->history->count; i++)
		if (scores[i] > scores[best]) {
			next = best;
			best = i;
		} else if (scores[i] > scores[next]) {
			next = i;
		}
	mail_gap();
	mail_line(2,
	          "Best overall: %s, %.1f%% ahead of %s (the geometric mean of %u shared "
	          "row%s; not a verdict)",
	          point_name(survey->history, best),
	          100 * expm1((scores[best] - scores[next]) / survey->shared_rows),
	          point_name(survey->history, next), survey->shared_rows,
	          plural(survey->shared_rows));
}

static void add_best(struct survey *survey)
{
	const struct estimate *estimates = survey->estimates;
	const uint32_t count = survey->history->count;
	struct best best = {0};
	uint32_t winner = NOT_FOUND, near = 0;

	for (uint32_t i = 0; i < count; i++)
		best_consider(&best, survey->metric, estimates[i]);
	for (uint32_t i = 0; i < count; i++) {
		const bool equal = estimates[i].kind != NO_VALUE &&
		                   estimates[i].median == best.estimate.median;

		if (equal && winner == NOT_FOUND)
			winner = i;
		else
			near += equal || is_near_best(&estimates[i], &best);
	}
	if (!best_ranks(&best))
		return;
	const struct unit unit = unit_for(survey->metric->unit, best.estimate.median);
	const struct estimate *last = &estimates[count - 1];

	table_row(&survey->best, "  %s", survey->metric->name);
	table_cell(&survey->best, "%s", unit.name);
	table_cell(&survey->best, "%s", amount_text(best.estimate.median, unit).s);
	table_cell(&survey->best, "%s",
	           last->kind == NO_VALUE ? "-" : amount_text(last->median, unit).s);
	table_cell(&survey->best, "  in %s%s", point_name(survey->history, winner),
	           near ? kept("; %u as good", near) : "");
}

/* Spreads of a few values vary widely by chance, so one must also dwarf the usual. */
static void add_spreads(struct survey *survey, uint32_t index)
{
	uint32_t previous = 0, count = 0;
	double total = 0;

	for (uint32_t i = 0; i < survey->history->count; i++) {
		const double spread = survey->estimates[i].spread,
		             before = survey->estimates[previous].spread;

		if (series_at(survey->history, index, i, survey->metric->basis).count < 3)
			continue;
		if (count && spread >= SPREAD_WORTH_A_LINE &&
		    spread > SPREAD_GROWTH * fmax(before, total / count))
			add_word(&survey->spreads,
			         kept("  %s -> %s: %s, spread %s -> %s",
			              point_name(survey->history, previous),
			              point_name(survey->history, i),
			              survey->metric->name, percent_text(before).s,
			              percent_text(spread).s));
		previous = i;
		total += spread;
		count++;
	}
}

static void add_gaps(struct survey *survey)
{
	const struct history *history = survey->history;
	uint32_t gaps = 0, missing = 0;
	const char *where = "";

	for (uint32_t start = 0, end = 0; start < history->count; start = ++end) {
		while (end < history->count && survey->estimates[end].kind == NO_VALUE)
			end++;
		missing += end - start;
		if (end == start || ++gaps > MOST_GAPS)
			continue;
		if (end - start == 1)
			where = kept("%s, in %s", where, point_name(history, start));
		else if (!start && end < history->count)
			where = kept("%s, before %s", where, point_name(history, end));
		else
			where =
			    kept("%s, from %s to %s", where, point_name(history, start),
			         point_name(history, end - 1));
	}
	if (gaps > MOST_GAPS)
		where = kept(", in %u of %u %ss", missing, history->count,
		             point_noun(history));
	if (gaps)
		add_word(&survey->gaps,
		         kept("  %s: %smissing%s", survey->metric->name,
		              history->by_run && survey->metric->basis == UNDISTURBED
		                  ? "disturbed or "
		                  : "",
		              where + 1));
}

static void print_list(const char *title, const struct words *lines)
{
	if (lines->count) {
		mail_gap();
		mail_line(2, "%s", title);
	}
	for (size_t i = 0; i < lines->count; i++)
		mail_line(6, "%s", lines->at[i]);
}

void print_survey(const struct history *history, const struct findings *findings)
{
	const struct results *results = history->results;
	bool *moved = allocate(results->metric_count, sizeof *moved), any = false;
	struct survey survey = {
	    history, .estimates = allocate(history->count, sizeof *survey.estimates),
	    .best.title =
	        "The best of each row that moved (\"as good\": spreads overlap)",
	    .scores = allocate(history->count, sizeof *survey.scores)};

	table_column(&survey.best, COLUMN_KEY, "");
	table_column(&survey.best, COLUMN_FIGURE, "best");
	table_column(&survey.best, COLUMN_FIGURE, "last");
	table_column(&survey.best, COLUMN_SUFFIX, "");
	for (size_t i = 0; i < findings->count; i++) {
		const struct event *event = &findings->at[i];

		if (event->kind == STEP || event->kind == GRADUAL)
			any = moved[event->change.metric] = true;
	}
	for (uint32_t i = 0; i < results->order_count; i++) {
		const uint32_t index = results->order[i];

		survey.metric = &results->metrics[index];
		if (survey.metric->role != ROLE_HEADLINE)
			continue;
		for (uint32_t point = 0; point < history->count; point++)
			survey.estimates[point] = estimate_at(history, index, point);
		if (!history->by_value)
			add_gaps(&survey);
		if (history->by_run)
			continue;
		add_score(&survey);
		add_spreads(&survey, index);
		if (moved[index])
			add_best(&survey);
	}
	if (any && survey.shared_rows)
		print_best_overall(&survey);
	table_print(&survey.best);
	print_list("Where the spread grew (seen, not tested)", &survey.spreads);
	print_list("Gaps", &survey.gaps);
	free(survey.estimates);
	free(survey.scores);
	free(moved);
}
