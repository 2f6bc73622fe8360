/* What compare finds, as bars: each row's change, its causes, and each side's figures. */
#include <string.h>

#include "report/causes.h"
#include "report/plot/chart.h"
#include "report/profiles.h"

enum { MOST_ROWS = 300, MOST_FUNCTIONS = 10, MOST_MOVES = 3 };
enum { GAP = 10, PADDING = 4, TOP = LINE + PADDING };

#define LEAST_PART 0.005 /* of the largest; a shorter bar could not be seen */
#define WIDEST 10.0      /* a wider ratio would make the others too small to read */

/* Names and figures get the room that they need, up to a third of the width each. */
static void fit_bars(struct chart *chart, int width)
{
	double names = 0, figures = 0;

	for (const struct item *bar = chart->items; bar < chart->items + chart->count;
	     bar++) {
		names = fmax(names, fmax(text_width(bar->stop), text_width(bar->below)));
		names = fmax(names, text_width(bar->series));
		figures = fmax(figures, text_width(bar->text));
	}
	chart->values.start = fmin(names + 1, width / 3.0) + GAP;
	chart->values.end = width - fmin(figures + 1, width / 3.0) - GAP;
}

/* Bars start at 0, and ratios at 1, in a band this wide. It frees the items. */
static bool draw_bars(struct chart chart, int width, double band)
{
	const struct scale *scale = &chart.values;
	const bool ratios = !chart.unit;
	int y = ratios ? TOP : 0;

	scale_include(&chart.values, ratios * (1 + band));
	scale_include(&chart.values, ratios / (1 + band));
	if (!begin_chart(&chart, width))
		return false;
	fit_bars(&chart, width);
	const double origin = scale_place(scale, ratios), left = scale->start - GAP,
	             right = scale->end + GAP;

	for (const struct item *bar = chart.items; bar < chart.items + chart.count;
	     bar++) {
		const double x = scale_place(scale, bar->estimate.figure);

		if (bar->series && (bar == chart.items || bar->series != bar[-1].series))
			y += put_text(left, y + LINE - 2, left, "end bold", bar->series);
		put_line("grid", scale->start, y + GAP, scale->end, y + GAP);
		begin_item(&chart, bar, y + GAP, true);
		if (bar->estimate.kind != NO_VALUE)
			put_line("bar", origin, y + GAP, x, y + GAP);
		const int figure =
		    put_text(right, y + LINE - 2, width - right,
		             bar->below ? "start bold" : "start", bar->text);
		int names = put_text(left, y + LINE - 2, left, "end", bar->stop);

		names +=
		    put_text(left, y + names + LINE - 2, left, "end faint", bar->below);
		y += PADDING + (names > figure ? names : figure);
		put("</g>\n");
	}
	put_line("frame", origin, ratios ? TOP : 0, origin, y);
	if (ratios) {
		const double low = scale_place(scale, 1 - band);

		draw_grid(&chart, TOP, y, true);
		put("<path class=\"band\" d=\"M%.1f %dH%.1fV%dH%.1fz\"/>", low, TOP,
		    scale_place(scale, 1 + band), y, low);
	}
	end_chart(&chart, y + PADDING);
	return true;
}

static bool stands_out(const struct change *change)
{
	return is_changed(change->verdict) || change->verdict == VERDICT_FAILED;
}

static double ratio_of(double change)
{
	return fmin(fmax(1 + change, 1 / WIDEST), WIDEST);
}

static struct item item_of(const struct change *change)
{
	const struct metric *metric = &page.results->metrics[change->metric];
	struct item bar = {label_of(metric), change->new, verdict_look(change->verdict),
	                   .text = judged_text(change)};

	bar.estimate.kind = isnan(change->change)       ? NO_VALUE
	                    : isnan(change->bounds.low) ? ONE_VALUE
	                                                : INTERVAL;
	bar.estimate.figure = ratio_of(change->change);
	bar.estimate.bounds.low = ratio_of(change->bounds.low);
	bar.estimate.bounds.high = ratio_of(change->bounds.high);
	bar.estimate.marks |= change->base.marks;
	bar.series = metric->described ? metric->section : NULL;
	bar.tooltip = kept("%s: from %s to %s", metric->name,
	                   estimate_text(&change->base, metric->unit),
	                   estimate_text(&change->new, metric->unit));
	if (stands_out(change))
		bar.below = strcmp(bar.stop, metric->name) != 0 ? metric->name : "";
	return bar;
}

/* Rows that stand out come before the other headline rows. */
static void draw_comparison(const struct comparison *comparison)
{
	const struct results *results = page.results;
	struct chart chart =
	    chart_of(kept("%s against %s: %s", results->configs[comparison->new].name,
	                  results->configs[comparison->base].name,
	                  verdict_counts(comparison->tally)),
	             NULL, BETTER_NONE);
	size_t rows = 0;

	for (int first = 1; first >= 0; first--)
		for (size_t i = 0; i < comparison->change_count; i++) {
			const struct change *row = &comparison->changes[i];

			if (stands_out(row) == first && row->verdict != VERDICT_MISSING &&
			    (first ||
			     results->metrics[row->metric].role == ROLE_HEADLINE) &&
			    ++rows <= MOST_ROWS)
				add_item(&chart, item_of(row));
		}
	if (!draw_bars(chart, WIDE, comparison->threshold))
		return;
	if (comparison->machine.unlike || env_differs(results, comparison, "qemu"))
		put_paragraph("bold", "Caution: the CPU, its governor or QEMU differs.");
	if (comparison->disturbed)
		put_paragraph("bold",
		              "Disturbed: the machine drifted or was busy; osgauge "
		              "compare says how.");
	put_paragraph("faint",
	              "The change of the value, on a log scale, for all that moved and "
	              "the other headlines. The band is the threshold, %g%%. Changes "
	              "beyond 10 times are drawn at the edge.",
	              100 * comparison->threshold);
	if (rows > MOST_ROWS)
		put_paragraph("faint", "%zu more rows are left out.", rows - MOST_ROWS);
}

static void add_part(struct chart *chart, const char *name, double amount,
                     enum verdict verdict)
{
	const struct estimate size = {ONE_VALUE, .figure = fabs(amount)};
	struct item bar = {name, size, .look = verdict_look(verdict)};

	bar.estimate.figure = amount;
	bar.tooltip = bar.text =
	    kept("%c%s", amount < 0 ? '-' : '+', estimate_text(&size, chart->unit));
	add_item(chart, bar);
}

/* The bars add up to the row's change. */
static void draw_functions(const struct comparison *comparison,
                           const struct change *change)
{
	const struct metric *metric = &page.results->metrics[change->metric];
	struct parts parts = parts_of_change(page.results, comparison, change);
	struct chart chart = chart_of(
	    kept("%s: %s in %s, by function%s", metric_title(metric), judged_text(change),
	         page.results->configs[comparison->new].name, cost_phrase(metric)),
	    cost_unit(metric), BETTER_NONE);
	const double least = parts.count ? LEAST_PART * fabs(parts.at->amount) : INFINITY;
	double rest = parts.change;

	for (size_t i = 0;
	     i < parts.count && i < MOST_FUNCTIONS && fabs(parts.at[i].amount) >= least;
	     i++) {
		add_part(&chart, parts.at[i].name, parts.at[i].amount,
		         parts.at[i].amount > 0 ? VERDICT_WORSE : VERDICT_BETTER);
		rest -= parts.at[i].amount;
	}
	if (fabs(rest) >= least)
		add_part(&chart, "(elsewhere)", rest, VERDICT_SAME);
	if (draw_bars(chart, NARROW, 0))
		for (size_t i = 0; i < parts.move_count && i < MOST_MOVES; i++)
			put_paragraph("faint", "%s", move_text(metric, &parts.moves[i]));
}

/* Their verdicts are among the changes. */
static void draw_sides(uint32_t index)
{
	const struct results *results = page.results;
	const struct metric *metric = &results->metrics[index];
	struct chart chart = chart_of(metric_title(metric), metric->unit, metric->better);

	for (uint32_t i = 0; i < page.config_count; i++) {
		struct item bar = {results->configs[page.configs[i]].name,
		                   estimate_on(index, i), .look = i};
		struct estimate bare = bar.estimate;

		bare.kind = ONE_VALUE;
		bar.text = estimate_text(&bare, metric->unit);
		if (bar.estimate.kind != NO_VALUE)
			add_item(&chart, bar);
	}
	draw_bars(chart, NARROW, 0);
}

void plot_changes(bool with_sides)
{
	const struct results *results = page.results;

	page.heading = "Changes";
	for (uint32_t i = 1; i < page.config_count; i++) {
		struct comparison comparison =
		    compare_configs(results, 0, page.configs[i], page.options);

		draw_comparison(&comparison);
		for (uint32_t row = 0; row < comparison.change_count; row++)
			if (is_changed(comparison.changes[row].verdict))
				draw_functions(&comparison, &comparison.changes[row]);
		comparison_free(&comparison);
	}
	page.heading = "Side by side";
	for (uint32_t i = 0; with_sides && i < results->order_count; i++)
		if (results->metrics[results->order[i]].role == ROLE_HEADLINE)
			draw_sides(results->order[i]);
}
