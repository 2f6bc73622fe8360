/* What a comparison's table leaves out: failures, other rows, and reasons for doubt. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "judge/failures.h"
#include "report/compare/page.h"
#include "report/mail.h"
#include "report/profiles.h"
#include "report/remarks.h"

/* Link order and alignment alone can move a time by about 5%, or a little over. */
#define LAYOUT_CHANGE 0.07

enum { FEW_CAUSES = 3 };

/* Bit 0 for the base, and bit 1 for any other side, by the number of each name. */
static uint8_t *find_sides_of(const struct results *results, enum remark_kind kind,
                              struct dictionary *names)
{
	uint8_t *sides = allocate(results->remark_count, 1);

	for (size_t i = 0; i < results->remark_count; i++)
		if (results->remarks[i].kind == kind)
			sides[dictionary_add(names, results->remarks[i].name)] |=
			    results->runs[results->remarks[i].run].config ? 2 : 1;
	return sides;
}

/* A skip in some rounds of a row that others measured. */
static bool is_minor(const struct page *page, const struct remark *remark)
{
	const struct results *results = page->results;
	const uint32_t metric = dictionary_find(&results->metric_names, remark->name);

	return !page->style.all && remark->kind == REMARK_SKIP && metric != NOT_FOUND &&
	       results_series(results, metric, results->runs[remark->run].config).count;
}

/* Those that only later sides have are news, and the others are not. */
static void print_remarks(const struct page *page, enum remark_kind kind, bool news)
{
	const struct results *results = page->results;
	struct dictionary names = {0};
	uint8_t *sides = find_sides_of(results, kind, &names);
	struct remark *remarks = NULL;
	size_t count = 0;

	for (size_t i = 0; i < results->remark_count; i++) {
		const struct remark *remark = &results->remarks[i];

		if (remark->kind == kind && !is_minor(page, remark) &&
		    news == (sides[dictionary_find(&names, remark->name)] == 2) &&
		    (!page->options.only ||
		     chooses_case(page->options.only, remark->name)))
			*PUSH(remarks, count) = *remark;
	}
	const struct words lines = word_remarks(results, remarks, count, page->numbered,
	                                        at_most(page, FEW_NAMES));

	for (size_t i = 0; i < lines.count; i++)
		mail_line(4, "%.*s", page->style.all ? INT32_MAX : 4 * MAIL_WIDTH,
		          lines.at[i]);
	dictionary_free(&names);
	free(sides);
}

void print_failures(const struct page *page)
{
	print_remarks(page, REMARK_FAIL, true);
	print_remarks(page, REMARK_FAIL, false);
}

static void print_more(const struct page *page)
{
	size_t changes = 0, others = 0;

	for (const struct row *row = page->rows; row < page->rows + page->row_count;
	     row++) {
		changes += row->priority >= page->shown && row->interest == CHANGED;
		others += row->priority >= page->shown && is_tallied(row->metric);
	}
	if (changes)
		mail_line(2, "%zu more row%s changed; --all shows every row.", changes,
		          plural(changes));
	else if (others)
		mail_line(2, "--all shows every row.");
}

/* How far an unclear row's interval reaches from no change; 0 for other rows. */
static double reach_of(const struct row *row)
{
	double reach = 0;

	for (size_t i = 0; is_tallied(row->metric) && i < row->cell_count; i++) {
		const struct change *change = row->cells[i].change;

		if (change->verdict == VERDICT_UNCLEAR)
			reach =
			    fmax(reach, fmax(-change->bounds.low, change->bounds.high));
	}
	return reach;
}

/* Details get few rounds, and would drown the headlines. */
static void print_unclear(const struct page *page)
{
	double *reaches[2] = {NULL, NULL};
	size_t counts[2] = {0, 0};

	for (const struct row *row = page->rows; row < page->rows + page->row_count;
	     row++) {
		const bool detail = row->metric->role != ROLE_HEADLINE;

		if (reach_of(row) > 0)
			*PUSH(reaches[detail], counts[detail]) = reach_of(row);
	}
	const bool both = counts[0] && counts[1];
	const size_t count = counts[!counts[0]];
	double *reach = reaches[!counts[0]];

	if (!count)
		return;
	sort_numbers(reach, count);
	mail_line(2, "%zu unclear %s%s known only to within %s%s.", count,
	          both ? "headline" : "row", count == 1 ? " is" : "s are",
	          percent_text(reach[count - 1]).s,
	          count > 2
	              ? kept(" (half of them, %s)", percent_text(reach[count / 2]).s)
	              : "");
	free(reaches[0]);
	free(reaches[1]);
}

static void print_missing(const struct page *page, const struct side *side,
                          bool from_base)
{
	struct words names = {0};

	for (uint32_t i = 0; i < side->comparison.change_count; i++) {
		const struct change *change = &side->comparison.changes[i];
		const struct metric *metric = &page->results->metrics[change->metric];

		if (change->verdict == VERDICT_MISSING && is_tallied(metric) &&
		    from_base == (change->base.kind == NO_VALUE))
			add_word(&names, metric->name);
	}
	if (names.count)
		mail_line(4, "Missing from %s: %s",
		          from_base ? page->sides->head : side->head,
		          list_text(&names, FEW_NAMES));
}

static bool has_other_build(const struct page *page, const struct side *side)
{
	static const char *const keys[] = {"release",  "kernel", "config_sum", "libc",
	                                   "compiler", "flags",  "probes"};
	const char *wrapper = config_env(page->results, side->comparison.new, "wrapper");
	bool other = wrapper && strstr(wrapper, "BIN=");

	for (size_t i = 0; i < COUNT(keys); i++) {
		const char *base = config_env(page->results, 0, keys[i]);
		const char *new =
		    config_env(page->results, side->comparison.new, keys[i]);

		other |= base && new &&base != new;
	}
	return other;
}

/* What a sceptical reader would ask. */
static void print_doubts(const struct page *page)
{
	const struct comparison *first = &page->sides[1].comparison;
	bool small = false, untested = false, tested = false, one_run = false;

	for (const struct row *row = page->rows; row < page->rows + page->row_count;
	     row++) {
		small |= row->interest == CHANGED &&
		         fabs(row->lead->change->change) <= LAYOUT_CHANGE &&
		         is_timed(row->metric->unit) &&
		         has_other_build(page, row->lead->side);
		untested |= row->lead->change->verdict == VERDICT_UNTESTED &&
		            row->interest == UNTESTED;
		tested |= row->interest == CHANGED;
	}
	for (uint32_t i = 0; i < page->side_count; i++)
		one_run |= page->results->configs[i].run_count == 1;
	if (untested)
		mail_line(2, "Untested rows have too few values for a verdict: they may "
		             "be chance.");
	if (tested && one_run && !first->paired && !first->counted)
		mail_line(2, "A side has only one run: the next may differ.");
	if (small)
		mail_line(2,
		          "Between two builds, link order and alignment alone can move a "
		          "time by %g%%.",
		          100 * LAYOUT_CHANGE);
	print_profile_limits(page->results);
	print_profile_caveat(page->results);
}

void print_notes(const void *subject)
{
	const struct page *page = subject;

	mail_gap();
	if (!page->style.all)
		print_more(page);
	print_unclear(page);
	if (page->side_count == 2 && !page->style.all) {
		if (!page->style.check)
			print_missing(page, &page->sides[1], false);
		print_missing(page, &page->sides[1], true);
	}
	print_remarks(page, REMARK_SKIP, true);
	if (page->style.all)
		print_remarks(page, REMARK_SKIP, false);
	FOR_LATER_SIDES (side, page)
		print_differences(&side->differences, where(page, side),
		                  at_most(page, page->side_count == 2 ? FEW_CAUSES : 0));
	print_doubts(page);
}
