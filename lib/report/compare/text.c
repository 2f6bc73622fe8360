/* A comparison as a mail: the verdict, the rows, what they leave out, and where it ran.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "judge/failures.h"
#include "judge/gate.h"
#include "report/basis.h"
#include "report/compare/page.h"
#include "report/counts.h"
#include "report/header.h"
#include "report/mail.h"
#include "report/markdown.h"
#include "report/profiles.h"
#include "report/remarks.h"

/* Link order and alignment alone can move a time by about 5%, or a little over. */
#define LAYOUT_CHANGE 0.07

enum { MAIL_HEIGHT = 60, FEW_CAUSES = 3, LONGEST_NAME = 64 };

static const char *tally_text(const struct comparison *comparison)
{
	static const enum verdict order[] = {
	    VERDICT_FAILED,  VERDICT_WORSE,    VERDICT_BETTER, VERDICT_SAME,
	    VERDICT_UNCLEAR, VERDICT_UNTESTED, VERDICT_MISSING};
	struct words parts = {0};

	for (size_t i = 0; i < COUNT(order); i++)
		if (comparison->tally[order[i]] || order[i] <= VERDICT_SAME)
			add_word(&parts, kept("%u %s", comparison->tally[order[i]],
			                      verdict_words[order[i]]));
	return list_text(&parts, SIZE_MAX);
}

/* A tally is never split between two lines. */
static void print_with_tally(const char *start, const struct side *side)
{
	const char *tally = tally_text(&side->comparison);

	if (mail_width(start) + 1 + mail_width(tally) <= MAIL_WIDTH || is_markdown()) {
		mail_line(4, "%s %s", start, tally);
		return;
	}
	mail_line(4, "%s", start);
	mail_line(4, "    %s", tally);
}

/* Each of several has one line for its name. */
static const char *short_name(const struct page *page, const struct side *side)
{
	return page->style.all || mail_width(side->name) <= LONGEST_NAME
	           ? side->name
	           : kept("%.*s...", LONGEST_NAME - 3, side->name);
}

static void print_title(const void *subject)
{
	const struct page *page = subject;
	const char *version = config_env(page->results, 1, "version");
	const char *start = version ? kept("osgauge %.30s:", version) : "osgauge:";

	if (page->side_count == 2) {
		print_with_tally(kept("%s %s against %s:", start, page->sides[1].name,
		                      page->sides[0].name),
		                 &page->sides[1]);
		return;
	}
	mail_line(4, "%s %zu sides against %s:", start, page->side_count - 1,
	          short_name(page, page->sides));
	FOR_LATER_SIDES (side, page)
		print_with_tally(
		    kept("  [%td] %s:", side - page->sides + 1, short_name(page, side)),
		    side);
}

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

/* Why --check could not pass, where no row is worse. */
static void print_suspects(const struct page *page, const struct side *side)
{
	const struct comparison *comparison = &side->comparison;
	struct words suspects = {0}, lost = {0};

	for (uint32_t i = 0; i < comparison->change_count; i++) {
		const struct change *change = &comparison->changes[i];
		const char *name = page->results->metrics[change->metric].name;

		if (is_suspect(page->results, comparison, change))
			add_word(&suspects, name);
		if (is_lost(page->results, change))
			add_word(&lost, name);
	}
	if (suspects.count)
		mail_line(4, "NOT CONFIRMED%s: %s may be over %g%% worse.",
		          where(page, side), list_text(&suspects, at_most(page, 1)),
		          100 * comparison->threshold);
	if (lost.count)
		mail_line(4, "NOT MEASURED in %s: %s", side->head,
		          list_text(&lost, at_most(page, FEW_NAMES)));
}

static bool ran_alike(const struct page *page)
{
	for (uint32_t i = 1; i < page->side_count; i++)
		if (strcmp(runs_text(page->results, 0), runs_text(page->results, i)) != 0)
			return false;
	return true;
}

static void print_method(const struct page *page)
{
	const struct results *results = page->results;
	const uint32_t base = results->configs[0].run_count,
	               new = results->configs[1].run_count;
	const char *kind = is_all_counted(results) ? "Counted instructions. " : "";
	const char *pairs = page->sides[1].comparison.paired ? ", in pairs" : "";

	if (ran_alike(page))
		mail_line(4, "%sEach side%s: %s", kind, pairs, runs_text(results, 0));
	else if (page->side_count == 2)
		mail_line(4, "%s%u run%s against %u%s", kind, new, plural(new), base,
		          pairs);
	else
		mail_line(4, "%sThe sides' runs are listed below%s", kind, pairs);
}

static void print_basis(const struct page *page)
{
	const struct config *configs = page->results->configs;
	const bool one_clock =
	    page->side_count > 2 || configs[0].shown_mhz == configs[1].shown_mhz;
	char why[BASIS_TEXT_SIZE] = "";

	if (page->undisturbed)
		mail_line(
		    4,
		    "Figures are from undisturbed moments, at %s%s, unless marked (w).",
		    clock_text(configs->shown_mhz).s,
		    one_clock ? "" : kept(" and %s", clock_text(configs[1].shown_mhz).s));
	else if (page->side_count == 2)
		explain_whole_spans(page->results, 0, 1, why);
	if (*why)
		mail_line(4, "%s", why);
}

static void print_head(const void *subject)
{
	const struct page *page = subject;

	print_alarms(page);
	print_remarks(page, REMARK_FAIL, true);
	print_remarks(page, REMARK_FAIL, false);
	FOR_LATER_SIDES (side, page)
		if (page->style.check)
			print_suspects(page, side);
	print_caveats(page);
	print_method(page);
	print_basis(page);
}

static void print_table(const void *subject)
{
	print_rows(subject);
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

static void print_notes(const void *subject)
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

static void print_setup(const void *subject)
{
	const struct page *page = subject;
	const struct results *results = page->results;
	const bool alike = ran_alike(page);

	mail_gap();
	print_shared_facts(results);
	for (uint32_t i = 0; i < page->side_count; i++) {
		const char *facts = own_facts(results, i),
		           *wrapper = config_env(results, i, "wrapper");
		struct words parts = {0};

		if (!alike)
			add_word(&parts, runs_text(results, i));
		if (*facts)
			add_word(&parts, facts);
		if (wrapper && *wrapper && !config_env(results, i, "command"))
			add_word(&parts, wrapper);
		if (parts.count)
			mail_line(6, "  %s: %s", page->sides[i].head,
			          list_text(&parts, SIZE_MAX));
	}
}

static void print_end(const void *subject)
{
	const struct page *page = subject;

	print_figures_caveat(page->results);
	print_rows_key(page);
	print_repeat(page);
}

/* The most rows that have room in so many lines. */
static void choose_rows(struct page *page, size_t room)
{
	size_t low = min_u64(1, page->worth_showing),
	       high = min_u64(page->worth_showing, room);

	while (low < high) {
		page->shown = (low + high + 1) / 2;
		if (count_lines(print_table, page) <= room)
			low = page->shown;
		else
			high = page->shown - 1;
	}
	page->shown = low;
}

/* Each part is sure of some lines, then gets a fair share, and then what is left. */
static const struct {
	void (*print)(const void *page);
	size_t lines[3];
} parts[] = {{print_title, {16, 16, 20}},          {print_head, {8, 16, 24}},
             {print_table, {12, 12, MAIL_HEIGHT}}, {print_notes, {6, 12, MAIL_HEIGHT}},
             {print_setup, {8, 14, MAIL_HEIGHT}},  {print_end, {10, 14, MAIL_HEIGHT}}};

static void share_lines(struct page *page, size_t room[COUNT(parts)])
{
	size_t needs[COUNT(parts)], spare = MAIL_HEIGHT;

	/* The notes are longest when they must count rows that are left out. */
	for (size_t i = 0; i < COUNT(parts); i++) {
		page->shown = min_u64(page->worth_showing,
		                      parts[i].print == print_table ? MAIL_HEIGHT : 0);
		needs[i] = count_lines(parts[i].print, page);
	}
	for (size_t pass = 0; pass < COUNT(parts->lines); pass++)
		for (size_t i = 0; i < COUNT(parts); i++) {
			const size_t more = min_u64(
			    min_u64(needs[i], parts[i].lines[pass]) - room[i], spare);

			room[i] += more;
			spare -= more;
		}
	for (size_t i = 0; i < COUNT(parts); i++)
		if (parts[i].print == print_table)
			choose_rows(page, room[i]);
}

void print_page(struct page *page)
{
	size_t room[COUNT(parts)] = {0};

	if (!page->style.all)
		share_lines(page, room);
	for (size_t i = 0; i < COUNT(parts); i++)
		print_clipped(parts[i].print, page, page->style.all ? SIZE_MAX : room[i]);
}
