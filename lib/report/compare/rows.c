#include "report/compare/rows.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "judge/gate.h"
#include "report/compare/explain.h"
#include "report/environment/environment.h"
#include "report/mail.h"
#include "report/markdown.h"

#define LABEL_WIDTH 25
#define HEAD_WIDTH 7
#define MOST_UNCLEAR 8
#define MOST_DETAILS 20
#define MOST_MISSING 6
#define COLUMNS "%-*s %5.5s %7s %7s %6s %-10s %s"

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

static void print_cells(const char *const *cells, size_t count)
{
	for (size_t i = 0; i < count; i++)
		markdown_cell(cells[i]);
	markdown_end_row();
}

static void print_heading(const char *text)
{
	if (is_markdown()) {
		markdown_bold_cell(text);
		markdown_end_row();
	} else {
		mail_line(4, "%s", text);
	}
}

/* A heading, unless the row before has the same. */
static void print_section(const struct metric *metric, const struct metric *last)
{
	static const char *const directions[] = {"no direction", "lower is better",
	                                         "higher is better"};
	char text[256] = "";

	if (last && last->section == metric->section && last->better == metric->better)
		return;
	if (!last || last->section != metric->section || !*metric->section)
		append(text, sizeof text, "%.200s ",
		       *metric->section ? metric->section : "Rows");
	append(text, sizeof text, "(%s)", directions[metric->better]);
	print_heading(text);
}

static void print_heads(struct page *page)
{
	const char *base = page->sides[0]->name, *new = page->sides[1]->name;
	const bool fit = strlen(base) <= HEAD_WIDTH && strlen(new) <= HEAD_WIDTH;

	mail_gap();
	if (is_markdown()) {
		const char *const heads[] = {"row",    "unit",     base,     new,
		                             "change", "interval", "verdict"};

		print_cells(heads, COUNT(heads));
	} else if (!page->has_rows) {
		mail_line(0, COLUMNS, LABEL_WIDTH, "", "", fit ? base : "base",
		          fit ? new : "new", "change", "interval", "");
	}
	page->has_rows = true;
}

static void print_figures(struct page *page, const struct change *row)
{
	static const char *const flags[VERDICTS] = {"WORSE", "better", "same"};
	const char *flag = flags[row->verdict] ? flags[row->verdict] : "";
	const bool whole_span = page->has_undisturbed && row->basis == WHOLE_SPAN;
	const struct metric *metric = &page->results->metrics[row->metric];
	const struct unit unit =
	    unit_for(metric->unit, fmin(row->base.median, row->new.median));
	const bool fine = fmax(-row->bounds.low, row->bounds.high) < 0.099;
	struct short_text change =
	    signed_text(row->change, round, fabs(row->change) < 0.0995);
	struct short_text values[2] = {{""}, {""}};
	char label[400] = "", bounds[64] = "";

	append(label, sizeof label, "  %.300s",
	       metric->role == ROLE_HEADLINE ? metric->label : label_of(metric));
	if (whole_span)
		append(label, sizeof label, " (w)");
	if (mail_width(unit.name) > 5 && !is_markdown())
		append(label, sizeof label, " (%.60s)", unit.name);
	if (!strchr(change.s, 'x'))
		append(change.s, sizeof change.s, "%%");
	if (!isnan(row->bounds.low))
		append(bounds, sizeof bounds, "%s..%s",
		       signed_text(row->bounds.low, floor, fine).s,
		       signed_text(row->bounds.high, ceil, fine).s);
	for (int i = 0; i < 2; i++) {
		const struct estimate *side = i ? &row->new : &row->base;

		append(values[i].s, sizeof values[i].s, "%s%s",
		       side->marks & MARK_BOUND ? "<" : "",
		       amount_text(side->median, unit).s);
	}
	page->has_bounds |= *bounds != 0;
	page->marked |= whole_span;
	if (is_markdown()) {
		const char *const cells[] = {label,
		                             unit.name,
		                             values[0].s,
		                             values[1].s,
		                             change.s,
		                             bounds,
		                             *flag ? flag : verdict_words[row->verdict]};

		print_cells(cells, COUNT(cells));
		return;
	}
	if (mail_width(label) > LABEL_WIDTH) {
		mail_line(4, "%s", label);
		*label = 0;
	}
	mail_line(4, COLUMNS, LABEL_WIDTH + (int)strlen(label) - mail_width(label), label,
	          mail_width(unit.name) > 5 ? "" : unit.name, values[0].s, values[1].s,
	          change.s, bounds, flag);
}

static void print_below(const char *text)
{
	if (is_markdown()) {
		const char *const cells[] = {text, "", "", "", "", "", ""};

		print_cells(cells, COUNT(cells));
	} else {
		mail_line(6, "    %s", text);
	}
}

static bool has_one_row(const struct page *page)
{
	uint32_t count = 0;

	for (int i = 0; i < VERDICTS; i++)
		count += page->comparison->tally[i];
	return count == 1;
}

/* The figures beside a row that get no verdict, such as a command's user time. */
static void print_besides(const struct page *page, uint32_t owner)
{
	const struct results *results = page->results;
	const uint32_t configs[2] = {page->comparison->base, page->comparison->new};

	for (uint32_t place = 0; place < results->order_count; place++) {
		const uint32_t m = results->order[place];
		const struct metric *metric = &results->metrics[m];
		struct estimate sides[2];
		char text[200] = "";

		if (metric->owner != owner || metric->role != ROLE_BESIDE ||
		    is_tallied(metric))
			continue;
		for (int i = 0; i < 2; i++)
			sides[i] = estimate_of(results_series(results, m, configs[i]));
		if (sides[0].kind == NO_VALUE || sides[1].kind == NO_VALUE)
			continue;
		const struct unit unit =
		    unit_for(metric->unit, fmin(sides[0].median, sides[1].median));

		append(text, sizeof text, "%.40s:", strrchr(metric->name, '=') + 1);
		for (int i = 0; i < 2; i++)
			append(text, sizeof text, "%s %s%s", i ? " ->" : "",
			       sides[i].marks & MARK_BOUND ? "<" : "",
			       amount_text(sides[i].median, unit).s);
		append(text, sizeof text, " %.40s", unit.name);
		print_below(text);
	}
}

static void print_row(struct page *page, const struct change *row)
{

	print_figures(page, row);
	if (probe_changed(page->results, row->metric, page->comparison->base,
	                  page->comparison->new))
		print_below("its probe changed what it measures");
	if (has_one_row(page))
		print_besides(page, row->metric);
	if ((row->base.marks ^ row->new.marks) & MARK_NO_SPAN)
		print_below(
		    row->base.marks & MARK_NO_SPAN
		        ? "not alike: only the base figure is from undisturbed moments"
		        : "not alike: only the new figure is from undisturbed moments");
	if (row->by_total)
		print_below(
		    "seen only in the whole spans, as an occasional cost would be");
	if (row->verdict <= VERDICT_BETTER)
		page->has_profiles |=
		    explain_row(page->results, page->comparison, row, print_below);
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

static void print_group(struct page *page, bool untested, bool every_row)
{
	const struct metric *last = NULL;
	uint32_t details = 0;

	for (uint32_t i = 0; i < page->comparison->change_count; i++) {
		const struct change *row = &page->comparison->changes[i];
		const struct metric *metric = &page->results->metrics[row->metric];
		const bool headline = metric->role == ROLE_HEADLINE;

		if (!is_shown(metric, row, every_row) ||
		    (row->verdict == VERDICT_UNTESTED) != untested ||
		    (!headline && !every_row && ++details > MOST_DETAILS))
			continue;
		if (!last)
			print_heads(page);
		if (!last && untested)
			print_heading("Untested: bare ratios, which may be chance");
		print_section(metric, last);
		print_row(page, row);
		last = metric;
	}
	if (details > MOST_DETAILS)
		mail_line(4, "  and %u more changed details, which --tsv lists",
		          details - MOST_DETAILS);
}

struct ranked {
	double suspicion;
	uint32_t index;
};

/*
 * Slow modes, then headlines before details, what --check cannot pass before the
 * rest, and then those whose interval is farthest to one side.
 */
static double suspicion(const struct results *results,
                        const struct comparison *comparison, const struct change *row)
{
	const double width = log1p(row->bounds.high) - log1p(row->bounds.low);

	return 2 * (results->metrics[row->metric].role == ROLE_HEADLINE) +
	       is_suspect(results, comparison, row) +
	       fmin(0.9, fabs(log1p(row->change)) / (1 + 10 * width));
}

static int by_suspicion(const void *left, const void *right)
{
	const struct ranked *a = left, *b = right;

	if (a->suspicion != b->suspicion)
		return a->suspicion > b->suspicion ? -1 : 1;
	return a->index < b->index ? -1 : 1;
}

uint32_t *rank_unclear(const struct results *results, const struct comparison *comparison,
                       uint32_t *count)
{
	struct ranked *ranked = allocate(comparison->change_count, sizeof *ranked);
	uint32_t *indices = allocate(comparison->change_count, sizeof *indices);

	*count = 0;
	for (uint32_t i = 0; i < comparison->change_count; i++) {
		const struct change *row = &comparison->changes[i];

		if (row->verdict == VERDICT_UNCLEAR &&
		    is_tallied(&results->metrics[row->metric]))
			ranked[(*count)++] =
			    (struct ranked){suspicion(results, comparison, row), i};
	}
	qsort(ranked, *count, sizeof *ranked, by_suspicion);
	for (uint32_t i = 0; i < *count; i++)
		indices[i] = ranked[i].index;
	free(ranked);
	return indices;
}

static void print_unclear(struct page *page)
{
	const struct comparison *comparison = page->comparison;
	uint32_t count;

	if (!comparison->tally[VERDICT_UNCLEAR])
		return;
	uint32_t *ranked = rank_unclear(page->results, comparison, &count);
	bool *chosen = allocate(comparison->change_count, sizeof *chosen);
	const struct metric *last = NULL;
	char title[80] = "Unclear";

	print_heads(page);
	if (count > MOST_UNCLEAR)
		append(title, sizeof title,
		       ": the %d likeliest changes of %u (--tsv lists all)", MOST_UNCLEAR,
		       count);
	print_heading(title);
	for (uint32_t i = 0; i < count && i < MOST_UNCLEAR; i++)
		chosen[ranked[i]] = true;
	for (uint32_t i = 0; i < comparison->change_count; i++) {
		const struct metric *metric =
		    &page->results->metrics[comparison->changes[i].metric];

		if (!chosen[i])
			continue;
		print_section(metric, last);
		print_row(page, &comparison->changes[i]);
		last = metric;
	}
	free(ranked);
	free(chosen);
}

/* Counts the rows that a side lacks, by name or by probe. */
static uint32_t count_missing(const struct page *page, int side, bool by_probe,
                              struct dictionary *names, uint32_t *counts)
{
	uint32_t total = 0;

	for (uint32_t i = 0; i < page->comparison->change_count; i++) {
		const struct change *row = &page->comparison->changes[i];
		const struct metric *metric = &page->results->metrics[row->metric];
		char name[256] = "";

		if (row->verdict != VERDICT_MISSING ||
		    (side ? row->new : row->base).kind != NO_VALUE || !is_tallied(metric))
			continue;
		append(name, sizeof name, "%.*s",
		       (int)strcspn(metric->name, by_probe ? "/" : ""), metric->name);
		if (names)
			counts[dictionary_add(names, name)]++;
		total++;
	}
	return total;
}

static void print_missing(const struct page *page, int side)
{
	const uint32_t total = count_missing(page, side, false, NULL, NULL);
	const bool by_probe = total > MOST_MISSING / 2;

	if (!total)
		return;
	uint32_t *counts = allocate(total, sizeof *counts), rest = total;
	struct dictionary names = {0};
	char list[MOST_MISSING * 300] = "";

	count_missing(page, side, by_probe, &names, counts);
	for (uint32_t i = 0; i < names.count && i < MOST_MISSING; i++) {
		append(list, sizeof list, ", ");
		if (by_probe)
			append(list, sizeof list, "%u of ", counts[i]);
		append(list, sizeof list, "%s", names.words[i]);
		rest -= counts[i];
	}
	if (rest)
		append(list, sizeof list, " and %u more", rest);
	mail_gap();
	mail_line(2, "Rows missing from %s:%s%s", page->sides[side]->name, list + 1,
	          by_probe ? " (see --tsv)" : "");
	dictionary_free(&names);
	free(counts);
}

void print_rows(struct page *page, bool every_row)
{
	print_group(page, false, every_row || has_one_row(page));
	print_unclear(page);
	print_group(page, true, every_row);
	print_missing(page, 0);
	print_missing(page, 1);
}
