/* What a reader must know before the figures, since it changes what they mean. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/basis.h"
#include "report/compare/page.h"
#include "report/environment/environment.h"
#include "report/mail.h"
#include "report/remarks.h"
#include "report/systems.h"

static struct words side_caveats(const struct page *page, uint32_t side)
{
	static const char counting[] =
	    "DIFFERENT COUNTING: counts by the guest's clock and by the plugin get no "
	    "verdict against each other";
	const struct comparison *comparison = &page->sides[side ? side : 1].comparison;
	const struct machine_state *machine = &comparison->machine;
	struct words lines = caveats_of(page->results, side, at_most(page, 1));

	/* Of two sides, neither is the one that differs. */
	add_mismatches(&lines,
	               &page->sides[page->side_count == 2 ? 1 : side].differences);
	if (machine->busy[side > 0])
		add_word(&lines, "DISTURBED: another process competed for the CPU");
	if (machine->stolen[side > 0] > comparison->threshold)
		add_word(&lines, kept("DISTURBED: the host took %s of the CPU time",
		                      percent_text(machine->stolen[side > 0]).s));
	for (uint32_t i = 0; side && i < comparison->change_count; i++)
		if (comparison->changes[i].doubt == DOUBT_COUNTING)
			add_once(&lines, counting);
	if (is_printed(page->results, side))
		add_word(&lines,
		         "NOTE: read from a printed table; only +/- rows are judged");
	return lines;
}

/* Warnings whose evidence is only another number, as of running tasks, are one. */
static const char *key_of(const char *line)
{
	return matches_any(line, "WARNING*([0-9]*") ? up_to(line, "(") : line;
}

/* Each once, with the sides that it is about unless that is all: "NOTE in new: ...". */
static void print_lines(const struct page *page, const char *patterns)
{
	struct dictionary keys = {0};
	struct words lines = {0};
	struct words *sides = NULL;
	size_t count = 0;

	for (uint32_t side = 0; side < page->side_count; side++) {
		const struct words own = side_caveats(page, side);

		for (size_t i = 0; i < own.count; i++) {
			const uint32_t line = dictionary_add(&keys, key_of(own.at[i]));

			if (line == lines.count)
				add_word(&lines, own.at[i]);
			add_word(line < count ? &sides[line] : PUSH(sides, count),
			         page->sides[side].head);
		}
	}
	for (size_t i = 0; i < count && i < lines.count; i++) {
		const char *line = lines.at[i], *colon = strchr(line, ':');
		const bool everywhere = sides[i].count == page->side_count;

		if (matches_any(line, patterns))
			mail_line(4, "%.*s%s%s%s", (int)(colon - line), line,
			          everywhere ? "" : " in ",
			          everywhere
			              ? ""
			              : list_text(&sides[i], at_most(page, FEW_NAMES)),
			          colon);
	}
	dictionary_free(&keys);
	free(sides);
}

static void print_drift(const struct page *page, const struct side *side)
{
	const struct comparison *comparison = &side->comparison;
	const struct machine_state *machine = &comparison->machine;
	const char *shift = kept("%s %s", percent_text(fabs(machine->shift)).s,
	                         machine->shift > 0 ? "slower" : "faster");

	if (machine->drift > comparison->threshold)
		mail_line(4, "DISTURBED%s: %s; that could explain %s%s",
		          where(page, side),
		          machine->has_controls && !machine->unlike
		              ? kept("the controls ran up to %s on %s", shift, side->head)
		              : "the machine's speed wandered",
		          percent_text(machine->drift).s,
		          page->undisturbed ? " in rows marked (w)" : "");
	else if (comparison->paired && fabs(machine->shift) > comparison->threshold)
		mail_line(4,
		          "The controls ran up to %s under %s: it may slow or speed "
		          "plain code too.",
		          shift, side->head);
}

static void print_clock(const struct page *page, const struct side *side)
{
	const struct config *configs = page->results->configs;
	const double *mhz = side->comparison.machine.mhz;
	const bool converted =
	    page->undisturbed &&
	    configs->shown_mhz == configs[side->comparison.new].shown_mhz;

	if (side->comparison.machine.clock_changed)
		mail_line(4, "CLOCK: %s ran at %s, %s at %s (%s); %s", page->sides->head,
		          clock_text(mhz[0]).s, side->head, clock_text(mhz[1]).s,
		          change_text(mhz[1] / mhz[0] - 1).s,
		          converted ? "undisturbed figures leave that out"
		                    : "the changes include that");
}

void print_alarms(const struct page *page)
{
	print_lines(page, "UNKNOWN*");
	print_lines(page, "DIFFERENT* DISTURBED*");
	FOR_LATER_SIDES (side, page) {

		print_clock(page, side);
		print_drift(page, side);
		print_changed_probes(page->results, 0, side->comparison.new,
		                     page->options.only);
	}
}

void print_caveats(const struct page *page)
{
	print_lines(page, "WARNING* PARTIAL* CONCURRENT* MIXED* NOTE*");
}
