/* What is seen along a history but not judged: the best, spreads that grew, and gaps. */
#include "report/mail.h"
#include "report/trend/findings.h"

#define MOST_GAPS 3
#define SPREAD_GROWTH 4
#define SPREAD_WORTH_A_LINE 0.03

struct survey {
	const struct history *history;
	const struct metric *metric;
	struct estimate *estimates; /* of that metric, by point */
	struct words best, spreads, gaps;
	double *scores; /* by point: the sum of the logarithms of the shared rows */
	uint32_t shared_rows;
};

/* Only rows that every version has are scored. Counts are never averaged into times. */
static void add_best(struct survey *survey, bool moved)
{
	const struct history *history = survey->history;
	const struct metric *metric = survey->metric;
	const struct estimate *all = survey->estimates, *best = NULL;
	const double sign = metric->better == BETTER_HIGHER ? 1 : -1;
	bool shared =
	    !starts_with(metric->unit, INSTRUCTIONS) || !history->results->has_times;

	for (const struct estimate *own = all; own < all + history->count; own++) {
		if (metric->better == BETTER_NONE || own->marks & MARK_BOUND)
			return;
		shared &= own->figure > 0;
		if (own->kind != NO_VALUE &&
		    (!best || sign * (own->figure - best->figure) > 0))
			best = own;
	}
	for (uint32_t i = 0; shared && i < history->count; i++)
		survey->scores[i] += sign * log(all[i].figure);
	survey->shared_rows += shared;
	if (!moved || !best)
		return;
	const struct unit unit = unit_for(metric->unit, best->figure);

	add_text(&survey->best, "%s: %s %s in %s", metric->name,
	         amount_text(best->figure, unit), unit.name,
	         history->points[best - all].name);
}

static void print_best_overall(const struct survey *survey)
{
	const struct point *points = survey->history->points;
	const double *scores = survey->scores;
	uint32_t best = 0;

	for (uint32_t i = 0; i < survey->history->count; i++)
		best = scores[i] > scores[best] ? i : best;
	uint32_t next = !best;

	for (uint32_t i = 0; i < survey->history->count; i++)
		next = i != best && scores[i] > scores[next] ? i : next;
	mail_gap();
	mail_line(2,
	          "Best overall: %s, %.1f%% ahead of %s (the geometric mean of %u shared "
	          "row%s; not a verdict)",
	          points[best].name,
	          100 * expm1((scores[best] - scores[next]) / survey->shared_rows),
	          points[next].name, survey->shared_rows, plural(survey->shared_rows));
}

/* Spreads of a few values vary widely by chance, so one must also dwarf the usual. */
static void add_spreads(struct survey *survey)
{
	const struct point *points = survey->history->points;
	uint32_t previous = 0, count = 0;
	double total = 0;

	for (uint32_t i = 0; i < survey->history->count; i++) {
		const double spread = survey->estimates[i].spread,
		             before = survey->estimates[previous].spread;

		if (survey->estimates[i].values < 3)
			continue;
		if (count && spread >= SPREAD_WORTH_A_LINE &&
		    spread > SPREAD_GROWTH * fmax(before, total / count))
			add_text(&survey->spreads, "%s -> %s: %s, spread %s -> %s",
			         points[previous].name, points[i].name,
			         survey->metric->name, percent_text(before),
			         percent_text(spread));
		previous = i;
		total += spread;
		count++;
	}
}

static void add_gaps(struct survey *survey)
{
	const struct history *history = survey->history;
	const bool calm = history->by_run && survey->metric->basis == UNDISTURBED;
	struct words missing = {0};
	uint32_t first = NOT_FOUND; /* that has the row */

	for (uint32_t i = 0; i < history->count; i++)
		if (survey->estimates[i].kind == NO_VALUE)
			add_word(&missing, history->points[i].name);
		else if (first == NOT_FOUND)
			first = i;
	if (missing.count)
		add_text(&survey->gaps, "%s: %smissing %s %s", survey->metric->name,
		         calm ? "disturbed or " : "",
		         first == missing.count ? "before" : "in",
		         first == missing.count ? history->points[first].name
		                                : list_text(&missing, MOST_GAPS));
}

static void print_list(const char *title, const struct words *lines)
{
	if (lines->count) {
		mail_gap();
		mail_line(2, "%s", title);
	}
	for (size_t i = 0; i < lines->count; i++)
		mail_line(6, "  %s", lines->at[i]);
}

void print_survey(const struct history *history, const struct findings *findings)
{
	const struct results *results = history->results;
	bool *moved = lasting(results->metric_count, sizeof *moved);
	struct survey survey = {
	    history, .estimates = lasting(history->count, sizeof *survey.estimates),
	    .scores = lasting(history->count, sizeof *survey.scores)};

	for (size_t i = 0; i < findings->count; i++)
		moved[findings->at[i].change.metric] |= findings->at[i].kind <= GRADUAL;
	for (uint32_t i = 0; !history->by_value && i < results->order_count; i++) {
		survey.metric = &results->metrics[results->order[i]];
		if (survey.metric->role != ROLE_HEADLINE)
			continue;
		for (uint32_t point = 0; point < history->count; point++)
			survey.estimates[point] =
			    estimate_at(history, results->order[i], point);
		add_gaps(&survey);
		if (!history->by_run) {
			add_best(&survey, moved[results->order[i]]);
			add_spreads(&survey);
		}
	}
	if (survey.best.count && survey.shared_rows)
		print_best_overall(&survey);
	print_list("The best of each row that moved (not a verdict)", &survey.best);
	print_list("Where the spread grew (seen, not tested)", &survey.spreads);
	print_list("Gaps", &survey.gaps);
}
