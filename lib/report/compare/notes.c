/* What a comparison's table leaves out: failures, other rows, and reasons for doubt. */
#include <math.h>
#include <string.h>

#include "judge/failures.h"
#include "report/compare/page.h"
#include "report/header.h"
#include "report/mail.h"
#include "report/profiles.h"

/* Link order and alignment alone can move a time by about 5%, or a little over. */
#define LAYOUT_CHANGE 0.07

void print_chosen_remarks(const struct page *page, enum remark_kind kind, bool news)
{
	const struct results *results = page->results;
	const struct remark *remarks = results->remarks;
	bool *chosen = lasting(results->remark_count, sizeof *chosen);
	struct dictionary of_base = {0};

	for (size_t i = 0; i < results->remark_count; i++)
		if (remarks[i].kind == kind && !results->runs[remarks[i].run].config)
			dictionary_add(&of_base, remarks[i].name);
	/* A mail has no room for a skip in some rounds. */
	for (size_t i = 0; i < results->remark_count; i++)
		chosen[i] =
		    remarks[i].kind == kind &&
		    news == (dictionary_find(&of_base, remarks[i].name) == NOT_FOUND) &&
		    (!page->options.only ||
		     chooses_case(page->options.only, remarks[i].name)) &&
		    (page->style.all || kind == REMARK_FAIL ||
		     !has_values(results, &remarks[i]));
	dictionary_free(&of_base);
	print_remarks(results, chosen, page->heads, page->style.all);
}

void print_more(const struct page *page)
{
	size_t changes = 0, others = 0;

	for (const struct row *row = page->rows; row < page->rows_end; row++) {
		changes += row->priority >= page->shown && row->interest == CHANGED;
		others += row->priority >= page->shown && is_tallied(row->metric);
	}
	if (changes)
		mail_line(2, "%zu more row%s changed; --all shows every row.", changes,
		          plural(changes));
	else if (others)
		mail_line(2, "--all shows every row.");
}

/* How far their intervals reach from no change. Details would drown the headlines. */
static void print_unclear(const struct page *page)
{
	double *reaches[2];
	size_t counts[2] = {0, 0};

	for (int detail = 0; detail < 2; detail++)
		reaches[detail] = lasting(page->results->order_count, sizeof(double));
	for (const struct row *row = page->rows; row < page->rows_end; row++) {
		const bool detail = row->metric->role != ROLE_HEADLINE;
		double reach = 0;

		for (const struct cell *cell = row->cells; cell; cell = cell->next)
			if (cell->change->verdict == VERDICT_UNCLEAR)
				reach = fmax(reach, fmax(-cell->change->bounds.low,
				                         cell->change->bounds.high));
		if (reach > 0 && is_tallied(row->metric))
			reaches[detail][counts[detail]++] = reach;
	}
	const size_t count = counts[!counts[0]];
	double *reach = reaches[!counts[0]];

	sort_numbers(reach, count);
	if (count)
		mail_line(2, "%zu unclear %s%s known only to within %s%s.", count,
		          counts[0] && counts[1] ? "headline" : "row",
		          count == 1 ? " is" : "s are", percent_text(reach[count - 1]),
		          count > 2 ? kept(" (half of them, %s)",
		                           percent_text(reach[count / 2]))
		                    : "");
}

static bool has_other_build(const struct page *page, uint32_t side)
{
	static const char *const keys[] = {"release",  "kernel", "config_sum", "libc",
	                                   "compiler", "flags",  "probes"};
	const char *wrapper = config_env(page->results, side, "wrapper");
	bool other = wrapper && strstr(wrapper, "BIN=");

	for (size_t i = 0; i < COUNT(keys); i++)
		other |= env_differs(page->results, &page->comparisons[side], keys[i]);
	return other;
}

/* What a sceptical reader would ask. */
static void print_doubts(const struct page *page)
{
	const struct comparison *first = &page->comparisons[1];
	bool small = false, untested = false, changed = false, one_run = false;

	for (const struct row *row = page->rows; row < page->rows_end; row++) {
		small |= row->interest == CHANGED && is_timed(row->metric->unit) &&
		         fabs(row->lead->change->change) <= LAYOUT_CHANGE &&
		         has_other_build(page, row->lead->side);
		untested |= row->interest == UNTESTED;
		changed |= row->interest == CHANGED;
	}
	for (uint32_t i = 0; i < page->side_count; i++)
		one_run |= page->results->configs[i].run_count == 1;
	if (untested)
		mail_line(2, "Untested rows have too few values for a verdict: they may "
		             "be chance.");
	if (changed && one_run && !first->paired && !first->counted)
		mail_line(2, "A side has only one run: the next may differ.");
	if (small)
		mail_line(2,
		          "Between two builds, link order and alignment alone can move a "
		          "time by %g%%.",
		          100 * LAYOUT_CHANGE);
}

void print_notes(const struct page *page)
{
	print_unclear(page);
	print_chosen_remarks(page, REMARK_SKIP, true);
	if (page->style.all)
		print_chosen_remarks(page, REMARK_SKIP, false);
	for (uint32_t side = 1; side < page->side_count; side++)
		mail_lines(page->differences[side].lines);
	print_doubts(page);
	print_profile_caveats(page->results, true);
}
