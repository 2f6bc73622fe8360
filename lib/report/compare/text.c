/* A comparison for mail: any disturbance, the verdict, caveats, then the rows. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/compare/command.h"
#include "report/environment/environment.h"
#include "report/mail.h"
#include "report/units.h"

#define LABEL_WIDTH 25
#define HEAD_WIDTH 7
#define MOST_UNCLEAR 8
#define MOST_DETAILS 20
#define MOST_MISSING 12
#define COLUMNS "%-*s %5.5s %7s %7s %6s %-10s %s"

struct page {
	const struct results *results;
	const struct comparison *comparison;
	const struct config *sides[2];
	bool has_rows, has_bounds, by_pulse; /* what was printed, for the key */
};

static const char *plural(uint32_t count)
{
	return count == 1 ? "" : "s";
}

static void print_title(const struct page *page)
{
	const struct comparison *comparison = page->comparison;
	const char *version = config_env(page->results, comparison->new, "version");
	const uint32_t base = page->sides[0]->run_count, new = page->sides[1]->run_count;
	char runs[64] = "";

	if (base == new)
		append(runs, sizeof runs, "%u run%s each", base, plural(base));
	else
		append(runs, sizeof runs, "%u run%s against %u", new, plural(new), base);
	mail_line(4, "osgauge%s%.30s: %s against %s, %s%s", version ? " " : "",
	          version ? version : "", page->sides[1]->name, page->sides[0]->name,
	          runs, comparison->paired ? ", in pairs" : "");
}

static void print_tally(const struct comparison *comparison)
{
	char tally[160] = "";

	for (int i = 0; i < VERDICTS; i++)
		if (i <= VERDICT_UNCLEAR || comparison->tally[i])
			append(tally, sizeof tally, ", %u %s", comparison->tally[i],
			       verdict_words[i]);
	mail_line(4, "%s", tally + 2);
}

static void print_disturbance(const struct page *page)
{
	const struct comparison *comparison = page->comparison;
	const bool slower = comparison->shift > 0;
	const struct short_text shift = percent_text(fabs(comparison->shift));
	const char *way = slower ? "slower" : "faster", *new = page->sides[1]->name;
	const bool loud = comparison->allowance > comparison->threshold;

	if (comparison->unlike && comparison->has_controls)
		mail_line(4,
		          "%sThe CPU or its governor differs, and the controls ran up to "
		          "%s %s. "
		          "Drift within each side could explain %s.",
		          loud ? "DISTURBED: " : "", shift.s, way,
		          percent_text(comparison->allowance).s);
	else if (comparison->allowance > 0.01)
		mail_line(4,
		          "%she machine itself ran up to %s %s during %s. "
		          "That could explain changes of %s.",
		          loud ? "DISTURBED: t" : "T", shift.s, way, new,
		          percent_text(comparison->allowance).s);
	else if (comparison->paired && fabs(comparison->shift) > comparison->threshold)
		mail_line(4,
		          "The controls ran up to %s %s under %s: it may change the "
		          "speed of plain code too.",
		          shift.s, way, new);
	for (int i = 0; i < 2; i++)
		if (comparison->busy[i] > BUSY_SIDE)
			mail_line(4,
			          "DISTURBED: another process competed for %s of the "
			          "values of %s.",
			          percent_text(comparison->busy[i]).s,
			          page->sides[i]->name);
}

static void print_caveats(const struct page *page, uint32_t index)
{
	const struct results *results = page->results;
	const struct config *config = &results->configs[index];
	const struct run *first = &results->runs[config->runs[0]];
	struct dictionary notes = {0};
	bool partial = false, mixed = false;

	for (uint32_t i = 0; i < config->run_count; i++) {
		const struct run *run = &results->runs[config->runs[i]];

		partial |= run->partial;
		mixed |= run->label != first->label ||
		         run_env(run, "cpu") != run_env(first, "cpu") ||
		         run_env(run, "kernel") != run_env(first, "kernel");
		if (run_env(run, "note"))
			dictionary_add(&notes, run_env(run, "note"));
	}
	if (config->apart)
		mail_line(4, "%s is kept apart from %s: they differ in %s.", config->name,
		          results->configs[config->namesake].name, config->apart);
	if (mixed)
		mail_line(4, "MIXED: the runs of %s differ in label, CPU or kernel.",
		          config->name);
	if (partial)
		mail_line(4, "PARTIAL: a run of %s did not finish.", config->name);
	for (uint32_t i = 0; i < notes.count; i++)
		mail_line(4, "NOTE on %s: %s", config->name, notes.words[i]);
	dictionary_free(&notes);
}

static void print_evidence(const struct page *page)
{
	const struct comparison *comparison = page->comparison;
	const uint32_t *tally = comparison->tally, *boots = comparison->boots;
	const uint32_t runs[2] = {page->sides[0]->run_count, page->sides[1]->run_count};

	if (comparison->paired)
		return;
	if (runs[0] == 1 || runs[1] == 1)
		mail_line(4, "One run %s is all the evidence: the next may differ.",
		          runs[0] == runs[1] ? "a side" : "on one side");
	else if (boots[0] == 1 || boots[1] == 1)
		mail_line(4, "One boot %s is all the evidence: the next may differ.",
		          boots[0] == boots[1] ? "a side" : "on one side");
	if (!comparison->has_controls &&
	    tally[VERDICT_WORSE] + tally[VERDICT_BETTER] + tally[VERDICT_SAME])
		mail_line(
		    4, "There are no controls, so drift of the machine would go unseen.");
}

/* In percent; rounding is round, floor or ceil. */
static struct short_text signed_text(double share, double (*rounding)(double), bool fine)
{
	struct short_text text = {""};
	const double steps = fine ? 10 : 1;

	if (share > 999)
		append(text.s, sizeof text.s, ">999x");
	else if (share > 9.98)
		append(text.s, sizeof text.s, "%.0fx", rounding(1 + share));
	else
		append(text.s, sizeof text.s, "%+.*f", fine,
		       rounding(100 * share * steps) / steps + 0.0);
	return text;
}

static void print_heads(struct page *page)
{
	const char *base = page->sides[0]->name, *new = page->sides[1]->name;
	const bool fit = strlen(base) <= HEAD_WIDTH && strlen(new) <= HEAD_WIDTH;

	putchar('\n');
	if (!page->has_rows)
		mail_line(0, COLUMNS, LABEL_WIDTH, "", "", fit ? base : "base",
		          fit ? new : "new", "change", "interval", "");
	page->has_rows = true;
}

static void print_row(struct page *page, const struct change *row, const char *name)
{
	static const char *const flags[VERDICTS] = {"WORSE", "better", "same",
	                                            "",      "",       ""};
	const struct unit unit = unit_for(page->results->metrics[row->metric].unit,
	                                  fmin(row->base.median, row->new.median));
	const bool fine = fmax(-row->bounds.low, row->bounds.high) < 0.099;
	struct short_text change =
	    signed_text(row->change, round, fabs(row->change) < 0.0995);
	struct short_text values[2] = {{""}, {""}};
	char label[400] = "", bounds[64] = "";

	append(label, sizeof label, "  %.300s", name);
	if (mail_width(unit.name) > 5)
		append(label, sizeof label, " (%.60s)", unit.name);
	if (!strchr(change.s, 'x'))
		append(change.s, sizeof change.s, "%%");
	if (!isnan(row->bounds.low))
		append(bounds, sizeof bounds, "%s..%s%s",
		       signed_text(row->bounds.low, floor, fine && !row->by_pulse).s,
		       signed_text(row->bounds.high, ceil, fine && !row->by_pulse).s,
		       row->by_pulse ? "*" : "");
	for (int i = 0; i < 2; i++) {
		const struct estimate *side = i ? &row->new : &row->base;

		append(values[i].s, sizeof values[i].s, "%s%s",
		       side->marks & MARK_BOUND ? "<" : "",
		       number_text(side->median / unit.size).s);
	}
	if (mail_width(label) > LABEL_WIDTH) {
		mail_line(4, "%s", label);
		*label = 0;
	}
	mail_line(4, COLUMNS, LABEL_WIDTH + (int)strlen(label) - mail_width(label), label,
	          mail_width(unit.name) > 5 ? "" : unit.name, values[0].s, values[1].s,
	          change.s, bounds, flags[row->verdict]);
	page->has_bounds |= *bounds != 0;
	page->by_pulse |= row->by_pulse;
}

static bool is_shown(const struct metric *metric, const struct change *row,
                     bool every_row)
{
	return metric->role != ROLE_CONTROL &&
	       (row->verdict <= VERDICT_BETTER ||
	        (row->verdict == VERDICT_SAME && every_row) ||
	        (row->verdict == VERDICT_UNTESTED &&
	         (every_row || metric->role == ROLE_HEADLINE)));
}

static void print_settled(struct page *page, bool every_row)
{
	static const char *const directions[] = {"no direction", "lower is better",
	                                         "higher is better"};
	const struct metric *last = NULL;
	uint32_t details = 0;

	for (uint32_t i = 0; i < page->comparison->change_count; i++) {
		const struct change *row = &page->comparison->changes[i];
		const struct metric *metric = &page->results->metrics[row->metric];
		const bool headline = metric->role == ROLE_HEADLINE;

		if (!is_shown(metric, row, every_row) ||
		    (!headline && !every_row && ++details > MOST_DETAILS))
			continue;
		if (!last)
			print_heads(page);
		if (!last || last->section != metric->section ||
		    last->better != metric->better)
			mail_line(4, "%s (%s)",
			          *metric->section ? metric->section : "Rows",
			          directions[metric->better]);
		print_row(page, row, headline ? metric->label : metric->name);
		last = metric;
	}
	if (details > MOST_DETAILS)
		mail_line(4, "  and %u more changed details, which --tsv lists",
		          details - MOST_DETAILS);
}

/* Headlines before details, and then those whose interval is farthest to one side. */
static double suspicion(const struct metric *metric, const struct change *row)
{
	const double width = log1p(row->bounds.high) - log1p(row->bounds.low);

	return (metric->role == ROLE_HEADLINE) +
	       fmin(0.9, fabs(log1p(row->change)) / (1 + 10 * width));
}

static void print_unclear(struct page *page)
{
	const struct comparison *comparison = page->comparison;
	const uint32_t count = comparison->tally[VERDICT_UNCLEAR];

	if (!count)
		return;
	bool *printed = allocate(comparison->change_count, sizeof *printed);

	print_heads(page);
	if (count > MOST_UNCLEAR)
		mail_line(0,
		          "Unclear: %d of %u, likeliest changes first (--tsv lists all)",
		          MOST_UNCLEAR, count);
	else
		puts("Unclear");
	for (uint32_t shown = 0; shown < count && shown < MOST_UNCLEAR; shown++) {
		double most = -1;
		uint32_t best = 0;

		for (uint32_t i = 0; i < comparison->change_count; i++) {
			const struct change *row = &comparison->changes[i];
			const struct metric *metric =
			    &page->results->metrics[row->metric];

			if (row->verdict == VERDICT_UNCLEAR &&
			    metric->role != ROLE_CONTROL && !printed[i] &&
			    suspicion(metric, row) > most) {
				most = suspicion(metric, row);
				best = i;
			}
		}
		printed[best] = true;
		print_row(page, &comparison->changes[best],
		          page->results->metrics[comparison->changes[best].metric].name);
	}
	free(printed);
}

static void print_missing(const struct page *page, int side)
{
	char names[MOST_MISSING * 260] = "";
	uint32_t count = 0;

	for (uint32_t i = 0; i < page->comparison->change_count; i++) {
		const struct change *row = &page->comparison->changes[i];
		const struct metric *metric = &page->results->metrics[row->metric];

		if ((side ? row->new : row->base).kind == NO_VALUE &&
		    metric->role != ROLE_CONTROL && ++count <= MOST_MISSING)
			append(names, sizeof names, " %s", metric->name);
	}
	if (count > MOST_MISSING)
		append(names, sizeof names, " and %u more (see --tsv)",
		       count - MOST_MISSING);
	if (count) {
		putchar('\n');
		mail_line(2, "Rows missing from %s:%s", page->sides[side]->name, names);
	}
}

static void print_key(const struct page *page)
{
	const struct comparison *comparison = page->comparison;

	putchar('\n');
	mail_line(2, "Key: medians. same: a change beyond %g%% is ruled out.%s%s%s%s",
	          100 * comparison->threshold,
	          comparison->paired ? " The change is that within pairs." : "",
	          page->has_bounds
	              ? " Intervals are 95%, in percent, and allow for drift."
	              : "",
	          page->by_pulse ? " * judged by the values taken at one CPU speed." : "",
	          comparison->tally[VERDICT_UNTESTED]
	              ? " untested: one number, a mere bound, or no direction."
	              : "");
}

static void print_distortions(const struct page *page, const uint32_t configs[2])
{
	print_warnings(page->results, configs[0], "base ", SUMMARY_WARNINGS);
	print_warnings(page->results, configs[1], "new ", SUMMARY_WARNINGS);
}

void print_comparison(const struct results *results, const struct comparison *comparison,
                      bool every_row)
{
	const uint32_t configs[2] = {comparison->base, comparison->new};
	struct page page = {
	    .results = results,
	    .comparison = comparison,
	    .sides = {&results->configs[configs[0]], &results->configs[configs[1]]}};

	print_title(&page);
	print_disturbance(&page);
	print_tally(comparison);
	print_mismatches(results, configs[0], configs[1]);
	print_caveats(&page, configs[0]);
	print_caveats(&page, configs[1]);
	print_distortions(&page, configs);
	print_evidence(&page);
	print_settled(&page, every_row);
	print_unclear(&page);
	print_missing(&page, 0);
	print_missing(&page, 1);
	print_differences(results, configs[0], configs[1]);
	print_advice(results, comparison);
	print_key(&page);
}
