/* A comparison as a mail: the verdict, the rows, what they leave out, and where it ran.
 */
#include <string.h>

#include "judge/gate.h"
#include "report/basis.h"
#include "report/compare/page.h"
#include "report/mail.h"
#include "report/markdown.h"
#include "report/remarks.h"
#include "report/systems.h"

enum { MAIL_HEIGHT = 60, LONGEST_NAME = 64 };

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
	return join_words(&parts, ", ");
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
	const char *whole_spans = basis_text(page->results);

	if (page->undisturbed)
		mail_line(
		    4,
		    "Figures are from undisturbed moments, at %s%s, unless marked (w).",
		    clock_text(configs->shown_mhz).s,
		    one_clock ? "" : kept(" and %s", clock_text(configs[1].shown_mhz).s));
	else if (whole_spans && !has_undisturbed_rows(page->results))
		mail_line(4, "%s", whole_spans);
}

static void print_head(const void *subject)
{
	const struct page *page = subject;

	print_alarms(page);
	print_failures(page);
	FOR_LATER_SIDES (side, page)
		if (page->style.check)
			print_suspects(page, side);
	print_caveats(page);
	print_method(page);
	print_basis(page);
}

static void print_setup(const void *subject)
{
	const struct page *page = subject;
	const struct results *results = page->results;
	const bool alike = ran_alike(page);
	const unsigned shared = shared_facts(results);

	/* The command says which cases ran. */
	mail_gap();
	print_facts(results, 0, shared & ~facts_named("only skip"));
	for (uint32_t i = 0; i < page->side_count; i++) {
		const char *release = config_env(results, i, "release");
		const bool is_label = release && !strcmp(release, page->sides[i].name);
		const unsigned minor = facts_named("only skip memory caches") |
		                       facts_named(is_label ? "release" : "");
		const char *facts = facts_text(results, i, ~(shared | minor), NULL),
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
			          join_words(&parts, ", "));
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
		if (count_lines(print_rows, page) <= room)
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
} parts[] = {{print_title, {16, 16, 20}},         {print_head, {8, 16, 24}},
             {print_rows, {12, 12, MAIL_HEIGHT}}, {print_notes, {6, 12, MAIL_HEIGHT}},
             {print_setup, {8, 14, MAIL_HEIGHT}}, {print_end, {10, 14, MAIL_HEIGHT}}};

static void share_lines(struct page *page, size_t room[COUNT(parts)])
{
	size_t needs[COUNT(parts)], spare = MAIL_HEIGHT;

	/* The notes are longest when they must count rows that are left out. */
	for (size_t i = 0; i < COUNT(parts); i++) {
		page->shown = min_u64(page->worth_showing,
		                      parts[i].print == print_rows ? MAIL_HEIGHT : 0);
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
		if (parts[i].print == print_rows)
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
