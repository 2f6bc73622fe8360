/* A comparison: each row's change, with its interval and verdict. */
#include <math.h>

#include "judge/compare.h"
#include "report/plot/page.h"
#include "report/plot/scale.h"

enum { WIDTH = PAGE_WIDTH, LEFT = 400, RIGHT = 980, TOP = 24, ROW = 18, MAX_ROWS = 300 };

/* A change beyond this factor is drawn at the edge, so that the others can be read. */
#define WIDEST 10.0

unsigned verdict_look(enum verdict verdict)
{
	static const unsigned looks[VERDICTS] = {[VERDICT_WORSE] = 1,
	                                         [VERDICT_BETTER] = 0,
	                                         [VERDICT_SAME] = 6,
	                                         [VERDICT_UNCLEAR] = 3,
	                                         [VERDICT_UNTESTED] = 3};

	return looks[verdict];
}

struct rows {
	const struct change *changes[MAX_ROWS];
	size_t count, left_out;
	int lines; /* with the sections' headings */
	struct scale ratio;
};

static bool moved(const struct change *change)
{
	return change->verdict == VERDICT_WORSE || change->verdict == VERDICT_BETTER;
}

static bool starts_section(const struct results *results, const struct rows *rows,
                           size_t row)
{
	const struct metric *metric = &results->metrics[rows->changes[row]->metric];

	return metric->described &&
	       (!row || metric->section !=
	                    results->metrics[rows->changes[row - 1]->metric].section);
}

static void include(struct rows *rows, double change)
{
	if (!isnan(change))
		scale_include(&rows->ratio, fmin(fmax(1 + change, 1 / WIDEST), WIDEST));
}

/* Rows that moved come before the other headline rows, if not all fit. */
static void choose_rows(const struct results *results,
                        const struct comparison *comparison, struct rows *rows)
{
	size_t promised =
	    comparison->tally[VERDICT_WORSE] + comparison->tally[VERDICT_BETTER];

	include(rows, comparison->threshold);
	include(rows, -comparison->threshold);
	for (uint32_t i = 0; i < comparison->change_count; i++) {
		const struct change *change = &comparison->changes[i];

		if (change->verdict == VERDICT_MISSING ||
		    change->verdict == VERDICT_FAILED ||
		    (!moved(change) &&
		     results->metrics[change->metric].role != ROLE_HEADLINE))
			continue;
		promised -= moved(change);
		if (rows->count + (moved(change) ? 0 : promised) >= MAX_ROWS) {
			rows->left_out++;
			continue;
		}
		rows->changes[rows->count] = change;
		rows->lines += 1 + starts_section(results, rows, rows->count++);
		include(rows, change->change);
		include(rows, change->bounds.low);
		include(rows, change->bounds.high);
	}
	scale_widen(&rows->ratio, 1.25);
}

static void draw_axis(struct page *page, const struct rows *rows, double threshold)
{
	const int height = rows->lines * ROW;
	const double left = scale_place(&rows->ratio, 1 - threshold);
	double ticks[MAX_TICKS];
	const size_t count = scale_ticks(&rows->ratio, ticks);

	put(page,
	    "<rect class=\"band\" x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\"/>\n",
	    left, TOP, scale_place(&rows->ratio, 1 + threshold) - left, height);
	for (size_t i = 0; i < count; i++) {
		const double x = scale_place(&rows->ratio, ticks[i]);
		const long percent = lround(100 * (ticks[i] - 1));
		struct short_text text = {"0"};

		if (percent)
			snprintf(text.s, sizeof text.s, "%+ld%%", percent);
		put(page, "<path class=\"grid\" d=\"M%.1f %dv%d\"/>", x, TOP, height);
		put_label(page, x, TOP - 6, "middle faint", text.s, 10);
		put_label(page, x, TOP + height + 14, "middle faint", text.s, 10);
	}
	put(page, "<path class=\"frame\" d=\"M%.1f %dv%d\"/>\n",
	    scale_place(&rows->ratio, 1), TOP, height);
}

static void draw_row(struct page *page, const struct scale *ratio,
                     const struct change *change, double y)
{
	const struct metric *metric = &page->results->metrics[change->metric];
	const bool labelled = metric->described && metric->role == ROLE_HEADLINE;
	struct short_text amount;

	put(page, "<g class=\"c%u\"><title>", verdict_look(change->verdict));
	put_text(page, metric->name, NAME_CHARS);
	put(page, ": from ");
	put_estimate(page, &change->base, metric->unit);
	put(page, " to ");
	put_estimate(page, &change->new, metric->unit);
	put(page, "</title>");
	put_label(page, LEFT - 10, y + 4, "end", labelled ? metric->label : metric->name,
	          52);
	put(page, "<path class=\"grid\" d=\"M%d %.1fH%d\"/>", LEFT, y, RIGHT);
	if (!isnan(change->bounds.low) && !isnan(change->bounds.high))
		put(page, "<path class=\"line\" d=\"M%.1f %.1fH%.1f\"/>",
		    scale_place(ratio, 1 + change->bounds.low), y,
		    scale_place(ratio, 1 + change->bounds.high));
	put_marker(page, verdict_look(change->verdict),
	           scale_place(ratio, 1 + change->change), y,
	           change->base.marks || change->new.marks);
	if (change->change < WIDEST - 1)
		snprintf(amount.s, sizeof amount.s, "%+.1f%%", 100 * change->change);
	else
		snprintf(amount.s, sizeof amount.s, "%.3gx", 1 + change->change);
	put_label(page, RIGHT + 76, y + 4, moved(change) ? "end bold" : "end faint",
	          amount.s, 10);
	put_label(page, RIGHT + 88, y + 4, moved(change) ? "start bold" : "start faint",
	          verdict_words[change->verdict], 10);
	put(page, "</g>\n");
}

static void put_footnote(struct page *page, const struct comparison *comparison,
                         const struct rows *rows)
{
	char text[TEXT_BYTES] = "";

	if (comparison->counted && comparison->machine.unlike)
		put_paragraph(page, "bold", "Caution: QEMU or its CPU model differs.");
	if (comparison->disturbed)
		put_paragraph(page, "bold",
		              "Disturbed: the machine drifted or was busy; osgauge "
		              "compare says how.");
	append(text, sizeof text,
	       "The change of the value, on a log scale, for headline rows and all that "
	       "moved. The band is +/-%.0f%%. Changes beyond %.0f times are drawn at the "
	       "edge.",
	       100 * comparison->threshold, WIDEST);
	if (rows->left_out)
		append(text, sizeof text, " %zu more rows are left out.", rows->left_out);
	end_figure(page, text);
}

static void draw_comparison(struct page *page, const struct comparison *comparison)
{
	const struct results *results = page->results;
	struct rows rows = {.ratio = {.start = LEFT, .end = RIGHT}};
	char title[TEXT_BYTES] = "";
	const char *separator = ":";
	double y = TOP + ROW / 2.0;

	choose_rows(results, comparison, &rows);
	append(title, sizeof title, "%.100s against %.100s",
	       results->configs[comparison->new].name,
	       results->configs[comparison->base].name);
	for (size_t i = 0; i < VERDICTS; i++) {
		if (!comparison->tally[i])
			continue;
		append(title, sizeof title, "%s %u %s", separator, comparison->tally[i],
		       verdict_words[i]);
		separator = ",";
	}
	if (!rows.count ||
	    !begin_figure(page, title, BETTER_NONE, WIDTH, TOP + rows.lines * ROW + 22))
		return;
	draw_axis(page, &rows, comparison->threshold);
	for (size_t i = 0; i < rows.count; i++) {
		if (starts_section(results, &rows, i)) {
			put_label(page, LEFT - 10, y + 4, "end bold",
			          results->metrics[rows.changes[i]->metric].section, 46);
			y += ROW;
		}
		draw_row(page, &rows.ratio, rows.changes[i], y);
		y += ROW;
	}
	end_picture(page);
	put_footnote(page, comparison, &rows);
}

void plot_changes(struct page *page)
{
	page->heading = "Changes";
	for (uint32_t i = 1; i < page->config_count; i++) {
		struct comparison comparison = compare_configs(
		    page->results, 0, page->configs[i], (struct compare_options){0});

		draw_comparison(page, &comparison);
		comparison_free(&comparison);
	}
}
