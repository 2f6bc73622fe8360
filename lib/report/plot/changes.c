/* What compare finds: each row's change, each side's figures, and the causes. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "judge/machine.h"
#include "report/causes.h"
#include "report/mail.h"
#include "report/plot/bars.h"
#include "report/profiles.h"

enum { MOST_ROWS = 300, MOST_FUNCTIONS = 10, MOST_MOVES = 3 };

#define LEAST_PART 0.005 /* of the largest; a shorter bar could not be seen */

static bool stands_out(const struct change *change)
{
	return change->verdict == VERDICT_WORSE || change->verdict == VERDICT_BETTER ||
	       change->verdict == VERDICT_FAILED;
}

static void add_change(const struct page *page, struct bars *bars,
                       const struct change *change)
{
	const struct metric *metric = &page->results->metrics[change->metric];
	struct bar *bar =
	    add_bar(bars, label_of(metric), 1 + change->change, change->verdict);

	bar->heading = metric->described ? metric->section : "";
	if (stands_out(change) && strcmp(bar->name, metric->name) != 0)
		bar->below = metric->name;
	bar->bounds = (struct interval){1 + change->bounds.low, 1 + change->bounds.high};
	bar->hollow = change->base.marks || change->new.marks;
	bar->figure = judged_text(page, change);
	if (change->base.kind != NO_VALUE && change->new.kind != NO_VALUE)
		append(bar->tooltip.s, TEXT_BYTES, "%s: from %s to %s", metric->name,
		       estimate_text(&change->base, metric->unit).s,
		       estimate_text(&change->new, metric->unit).s);
}

static struct text title_of(const struct results *results,
                            const struct comparison *comparison)
{
	struct text title = {""};
	const char *separator = ":";

	append(title.s, sizeof title.s, "%s against %s",
	       results->configs[comparison->new].name,
	       results->configs[comparison->base].name);
	for (size_t i = 0; i < VERDICTS; i++) {
		if (!comparison->tally[i])
			continue;
		append(title.s, sizeof title.s, "%s %u %s", separator,
		       comparison->tally[i], verdict_words[i]);
		separator = ",";
	}
	return title;
}

/* Rows that stand out come before the other headline rows, if not all fit. */
static void draw_comparison(struct page *page, const struct comparison *comparison)
{
	struct bars bars = {.threshold = comparison->threshold};
	size_t promised = 0, left_out = 0;

	for (size_t i = 0; i < comparison->change_count; i++)
		promised += stands_out(&comparison->changes[i]);
	for (size_t i = 0; i < comparison->change_count; i++) {
		const struct change *change = &comparison->changes[i];
		const struct metric *metric = &page->results->metrics[change->metric];

		promised -= stands_out(change);
		if (change->verdict == VERDICT_MISSING ||
		    (!stands_out(change) && metric->role != ROLE_HEADLINE))
			continue;
		if (bars.count + (stands_out(change) ? 0 : promised) < MOST_ROWS)
			add_change(page, &bars, change);
		else
			left_out++;
	}
	if (!draw_bars(page, bars, WIDE, title_of(page->results, comparison).s,
	               BETTER_NONE))
		return;
	if (comparison->machine.unlike || env_differs(page->results, comparison, "qemu"))
		put_paragraph(page, "bold",
		              "Caution: the CPU, its governor or QEMU differs.");
	if (comparison->disturbed)
		put_paragraph(page, "bold",
		              "Disturbed: the machine drifted or was busy; osgauge "
		              "compare says how.");
	put_paragraph(
	    page, "faint",
	    "The change of the value, on a log scale, for headline rows and all that "
	    "moved. The band is the threshold, %g%%. Changes beyond 10 times are drawn "
	    "at the edge.",
	    100 * comparison->threshold);
	if (left_out)
		put_paragraph(page, "faint", "%zu more rows are left out.", left_out);
}

static void add_part(struct bars *bars, const char *name, double amount, const char *unit)
{
	struct bar *bar =
	    add_bar(bars, name, amount, amount > 0 ? VERDICT_WORSE : VERDICT_BETTER);
	const struct unit shown = unit_for(unit, fabs(amount));

	append(bar->figure.s, TEXT_BYTES, "%c%s %s", amount < 0 ? '-' : '+',
	       amount_text(fabs(amount), shown).s, shown.name);
}

/* The bars add up to the row's change. */
static void draw_functions(struct page *page, const struct comparison *comparison,
                           const struct change *change)
{
	const struct metric *metric = &page->results->metrics[change->metric];
	struct parts parts = parts_of_change(page->results, comparison, change);
	struct bars bars = {0};
	double rest = parts.change;

	for (size_t i = 0; i < parts.count && i < MOST_FUNCTIONS; i++) {
		if (fabs(parts.at[i].amount) < LEAST_PART * fabs(parts.at->amount))
			break;
		add_part(&bars, parts.at[i].name, parts.at[i].amount, cost_unit(metric));
		rest -= parts.at[i].amount;
	}
	if (bars.count && fabs(rest) >= LEAST_PART * fabs(parts.at->amount)) {
		add_part(&bars, "(elsewhere)", rest, cost_unit(metric));
		bars.at[bars.count - 1].verdict = VERDICT_SAME;
	}
	if (draw_bars(page, bars, NARROW,
	              kept("%s: %s in %s, by function%s", metric_title(metric).s,
	                   judged_text(page, change).s,
	                   page->results->configs[comparison->new].name,
	                   cost_phrase(metric)),
	              BETTER_NONE))
		for (size_t i = 0; i < parts.move_count && i < MOST_MOVES; i++)
			put_paragraph(page, "faint", "%s",
			              move_text(metric, &parts.moves[i]));
	free_parts(&parts);
}

/* NULL unless the row has a figure on both sides. Ask for rows in display order. */
static const struct change *change_of(const struct comparison *comparison,
                                      uint32_t metric, uint32_t *next)
{
	if (*next == comparison->change_count ||
	    comparison->changes[*next].metric != metric)
		return NULL;
	const struct change *change = &comparison->changes[(*next)++];

	return isnan(change->change) ? NULL : change;
}

static void draw_sides(struct page *page, uint32_t index,
                       const struct comparison *comparisons, uint32_t *next)
{
	const struct results *results = page->results;
	const struct metric *metric = &results->metrics[index];
	struct unit unit = unit_named(metric->unit);
	struct bars bars = {0};

	for (uint32_t i = 0; i < page->config_count; i++) {
		const struct change *change = change_of(&comparisons[i], index, &next[i]);
		const struct estimate estimate =
		    change
		        ? change->new
		        : estimate_of(results_series(results, index, page->configs[i]));

		if (estimate.kind == NO_VALUE || metric->role != ROLE_HEADLINE)
			continue;
		if (!bars.count)
			unit = unit_for(metric->unit, estimate.median);
		struct bar *bar =
		    add_bar(&bars, results->configs[page->configs[i]].name,
		            estimate.median, change ? change->verdict : VERDICT_SAME);

		bar->bounds = estimate.bounds;
		bar->hollow = estimate.marks;
		bar->tooltip = estimate_text(&estimate, metric->unit);
		append(bar->figure.s, TEXT_BYTES, "%s %s",
		       amount_text(estimate.median, unit).s, unit.name);
		if (change)
			append(bar->figure.s, TEXT_BYTES, ", %s",
			       judged_text(page, change).s);
	}
	draw_bars(page, bars, NARROW, metric_title(metric).s, metric->better);
}

void plot_changes(struct page *page, bool with_sides)
{
	struct comparison comparisons[LOOKS] = {{0}}; /* the first stays empty */
	uint32_t next[LOOKS] = {0};

	page->heading = "Changes";
	for (uint32_t i = 1; i < page->config_count; i++) {
		struct comparison *comparison = &comparisons[i];

		*comparison =
		    compare_configs(page->results, 0, page->configs[i], page->options);
		draw_comparison(page, comparison);
		for (uint32_t row = 0; row < comparison->change_count; row++)
			if (comparison->changes[row].verdict <= VERDICT_BETTER)
				draw_functions(page, comparison,
				               &comparison->changes[row]);
	}
	page->heading = "Side by side, each against the first";
	for (uint32_t i = 0; with_sides && i < page->results->order_count; i++)
		draw_sides(page, page->results->order[i], comparisons, next);
	for (uint32_t i = 1; i < page->config_count; i++)
		comparison_free(&comparisons[i]);
}
