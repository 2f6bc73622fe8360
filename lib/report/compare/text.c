/* A comparison as a mail: the verdict, the rows, and the prose around them. */
#include <string.h>

#include "report/compare/page.h"
#include "report/header.h"
#include "report/mail.h"
#include "report/systems.h"

enum { MAIL_HEIGHT = 60, LEAST_TABLE = 16 };

static const char *name_of(const struct page *page, uint32_t side)
{
	const char *name = page->results->configs[side].name;
	const int longest = page->side_count == 2 ? 128 : 64;

	return page->style.all || mail_width(name) <= longest
	           ? name
	           : kept("%.*s...", longest - 3, name);
}

/* A tally is never split between two lines. */
static void print_with_tally(const char *start, const struct comparison *comparison)
{
	static const enum verdict order[] = {
	    VERDICT_FAILED,  VERDICT_WORSE,    VERDICT_BETTER, VERDICT_SAME,
	    VERDICT_UNCLEAR, VERDICT_UNTESTED, VERDICT_MISSING};
	struct words parts = {0};

	for (size_t i = 0; i < COUNT(order); i++)
		if (comparison->tally[order[i]] || order[i] <= VERDICT_SAME)
			add_text(&parts, "%u %s", comparison->tally[order[i]],
			         verdict_words[order[i]]);
	const char *tally = join_words(&parts, ", ");
	const bool fits = mail_width(start) + 1 + mail_width(tally) <= MAIL_WIDTH;

	mail_line(4, "%s %s", start, fits ? tally : "");
	if (!fits)
		mail_line(4, "    %s", tally);
}

static void print_title(const struct page *page)
{
	const char *version = config_env(page->results, 1, "version");
	const char *start = version ? kept("osgauge %.30s:", version) : "osgauge:";

	if (page->side_count == 2) {
		print_with_tally(
		    kept("%s %s against %s:", start, name_of(page, 1), name_of(page, 0)),
		    &page->comparisons[1]);
		return;
	}
	mail_line(4, "%s %u sides against %s:", start, page->side_count - 1,
	          name_of(page, 0));
	for (uint32_t i = 1; i < page->side_count; i++)
		print_with_tally(kept("  [%u] %s:", i + 1, name_of(page, i)),
		                 &page->comparisons[i]);
}

/* Counts are not judged in pairs, however they were taken. */
static void print_method(const struct page *page)
{
	const struct config *configs = page->results->configs;
	const struct comparison *first = &page->comparisons[1];
	const bool one_clock =
	    page->side_count > 2 || configs[0].shown_mhz == configs[1].shown_mhz;
	const char *runs = runs_text(page->results, 0);
	struct words each = {0};
	bool alike = true;

	for (uint32_t i = 0; i < page->side_count; i++) {
		alike &= !strcmp(runs, runs_text(page->results, i));
		add_text(&each, "%s (%s)", page->heads[i], runs_text(page->results, i));
	}
	mail_line(4, "%sEach side%s: %s", first->counted ? "Counted instructions. " : "",
	          first->paired && !first->counted ? ", in pairs" : "",
	          alike ? runs : list_text(&each, at_most(page, FEW_NAMES)));
	if (page->undisturbed)
		mail_line(
		    4,
		    "Figures are from undisturbed moments, at %s%s, unless marked (w).",
		    clock_text(configs->shown_mhz),
		    one_clock ? "" : kept(" and %s", clock_text(configs[1].shown_mhz)));
	else if (!has_rows(page->results, UNDISTURBED, true))
		print_why_whole_spans(page->results);
}

static void print_setup(const struct page *page)
{
	/* The command says which cases ran. */
	const struct fact_sets shared = sort_facts(page->results, "only skip"),
	                       own = sort_facts(page->results, "only skip memory caches");

	mail_gap();
	print_facts(page->results, 0, shared.shared);
	for (uint32_t i = 0; i < page->side_count; i++) {
		const char *facts = facts_text(page->results, i, own.own, "*"),
		           *wrapper = config_env(page->results, i, "wrapper");

		if (*facts && strcmp(facts, page->results->configs[i].name) != 0)
			mail_line(6, "  %s: %s", page->heads[i], facts);
		if (wrapper && *wrapper && !config_env(page->results, i, "command"))
			mail_line(6, "  %s: %s", page->heads[i], wrapper);
	}
}

/* The prose around the table. What reading it back needs is never cut. */
enum { TITLE, ALARMS, METHOD, NOTES, SETUP, KEY, PARTS };

static void (*const parts[PARTS])(const struct page *page) = {
    print_title, print_alarms, print_method, print_notes, print_setup, print_key};

/* Shortens the tallest part until all have room, and returns the room that is left. */
static size_t cut_to_fit(struct words texts[PARTS], size_t room)
{
	static const char cut[] = "[cut short: --all shows the rest]";

	for (;;) {
		struct words *tallest = NULL;
		size_t total = 0, most = 1;

		for (size_t i = 0; i < PARTS; i++) {
			texts[i].count = min_u64(texts[i].count, MAIL_HEIGHT);
			const size_t height = mail_height(texts[i]);

			total += height;
			if (height > most && i != METHOD && i != KEY &&
			    (i != TITLE || texts[i].count > 2)) {
				tallest = &texts[i];
				most = height;
			}
		}
		if (total <= room || !tallest)
			return room - min_u64(total, room);
		tallest->count -= tallest->at[tallest->count - 1] == cut;
		tallest->at[tallest->count - 1] = cut;
	}
}

static size_t height_with(struct page *page, size_t rows)
{
	struct words lines = {0};

	page->shown = min_u64(rows, page->worth_showing);
	captured_lines = &lines;
	print_rows(page);
	captured_lines = NULL;
	return mail_height(lines);
}

/* The table is sure of some lines, and gets what the prose leaves. */
static void fit(struct page *page, struct words texts[PARTS], size_t room)
{
	const size_t least = min_u64(height_with(page, LEAST_TABLE), LEAST_TABLE),
	             height = least + cut_to_fit(texts, room - least);
	size_t rows = 0;

	while (rows < page->worth_showing && height_with(page, rows + 1) <= height)
		rows++;
	page->shown = rows;
}

void print_page(struct page *page)
{
	const struct words repeat = repeat_lines(page);
	struct words texts[PARTS] = {0};

	for (size_t i = 0; i < PARTS; i++) {
		captured_lines = &texts[i];
		parts[i](page);
	}
	captured_lines = NULL;
	/* Two gaps surround the table, and one line tells what it leaves out. */
	if (!page->style.all)
		fit(page, texts, MAIL_HEIGHT - repeat.count - 3);
	for (size_t i = 0; i < NOTES; i++)
		mail_lines(texts[i]);
	mail_gap();
	print_rows(page);
	mail_gap();
	if (!page->style.all)
		print_more(page);
	for (size_t i = NOTES; i < PARTS; i++)
		mail_lines(texts[i]);
	if (repeat.count)
		mail_verbatim(repeat);
}
