/* What a reader must know before the figures, since it changes what they mean. */
#include <math.h>
#include <string.h>

#include "judge/gate.h"
#include "report/compare/page.h"
#include "report/header.h"
#include "report/mail.h"
#include "report/systems.h"

/* How the machine behaved beneath a side and the base. */
static void add_drift(struct words *lines, const struct page *page, uint32_t side)
{
	const struct config *configs = page->results->configs;
	const struct comparison *comparison = &page->comparisons[side];
	const struct machine_state *machine = &comparison->machine;
	const double *mhz = machine->mhz;
	const char *shift =
	    kept("the controls ran up to %s %s on %s", percent_text(fabs(machine->shift)),
	         machine->shift > 0 ? "slower" : "faster", page->heads[side]);

	if (machine->clock_changed)
		add_text(lines, "CLOCK: %s ran at %s, %s at %s (%s); %s", *page->heads,
		         clock_text(mhz[0]), page->heads[side], clock_text(mhz[1]),
		         change_text(mhz[1] / mhz[0] - 1, false),
		         page->undisturbed &&
		                 configs->shown_mhz == configs[side].shown_mhz
		             ? "undisturbed figures leave that out"
		             : "the changes include that");
	if (machine->drift > comparison->threshold)
		add_text(lines, "DISTURBED: %s; that could explain %s%s",
		         machine->has_controls && !machine->unlike
		             ? shift
		             : "the machine's speed wandered",
		         percent_text(machine->drift),
		         page->undisturbed ? " in rows marked (w)" : "");
	else if (comparison->paired && fabs(machine->shift) > comparison->threshold)
		add_text(lines, "NOTE: %s, which may slow or speed plain code too",
		         shift);
}

/* What stands between a side and the base, and why --check could not pass. */
static struct words alarms_between(const struct page *page, uint32_t side)
{
	const struct comparison *comparison = &page->comparisons[side];
	struct words lines = {0}, suspects = {0};

	add_words(&lines, page->differences[side].alarms.at);
	add_words(&lines, changed_probes(page->results, side, page->options.only).at);
	add_drift(&lines, page, side);
	for (uint32_t i = 0; i < comparison->change_count; i++) {
		const struct change *change = &comparison->changes[i];

		if (change->doubt == DOUBT_COUNTING)
			add_once(&lines, "DIFFERENT COUNTING: counts by different "
			                 "methods get no verdict: run the base again");
		if (page->style.check && is_suspect(page->results, comparison, change))
			add_word(&suspects, page->results->metrics[change->metric].name);
	}
	if (suspects.count)
		add_text(&lines, "NOT CONFIRMED: %s may be over %g%% worse.",
		         list_text(&suspects, at_most(page, 1)),
		         100 * comparison->threshold);
	return lines;
}

static struct words alarms_of(const struct page *page, uint32_t index)
{
	const struct comparison *comparison = &page->comparisons[index ? index : 1];
	struct words lines = caveats_of(page->results, index, at_most(page, 1)),
	             lost = {0};

	if (comparison->machine.busy[index > 0])
		add_word(&lines, "DISTURBED: another process competed for the CPU");
	if (comparison->machine.stolen[index > 0] > comparison->threshold)
		add_text(&lines, "DISTURBED: the host took %s of the CPU time",
		         percent_text(comparison->machine.stolen[index > 0]));
	if (is_printed(page->results, index))
		add_word(&lines,
		         "NOTE: read from a printed table; only +/- rows are judged");
	/* Among many sides, gaps are usual, and matter only to the gate. */
	for (uint32_t i = 0; i < comparison->change_count; i++) {
		const struct change *change = &comparison->changes[i];
		const struct metric *metric = &page->results->metrics[change->metric];

		if (change->verdict == VERDICT_MISSING && is_tallied(metric) &&
		    (index ? change->new : change->base).kind == NO_VALUE &&
		    (page->side_count == 2 || (index && page->style.check)))
			add_word(&lost, metric->name);
	}
	if (lost.count)
		add_text(&lines, "NOT MEASURED: %s", list_text(&lost, FEW_NAMES));
	return lines;
}

static void add_alarms(struct dictionary *alarms, struct words lines, const char *head)
{
	for (size_t i = 0; i < lines.count; i++) {
		const char *line = lines.at[i];

		/* Sides that are equally busy have other numbers of tasks. */
		if (starts_with(line, "WARNING: busy"))
			line = kept("%s%s", up_to(line, "("), strrchr(line, ':'));
		add_word(words_under(alarms, line), head);
	}
}

/* Each once, with the sides that it is about unless that is all: "NOTE in new: ...". */
static void print_kinds(const struct page *page, const struct dictionary *alarms,
                        const char *patterns)
{
	for (uint32_t i = 0; i < alarms->count; i++) {
		const char *line = alarms->words[i];

		if (matches_any(line, patterns))
			mail_line(4, "%s%s%s", up_to(line, ":"),
			          in_sides(page->results, alarms->data[i],
			                   at_most(page, FEW_NAMES)),
			          strchr(line, ':'));
	}
}

void print_alarms(const struct page *page)
{
	struct dictionary alarms = {0};

	for (uint32_t i = 0; i < page->side_count; i++)
		add_alarms(&alarms, alarms_of(page, i), page->heads[i]);
	/* Of two sides, neither is the one that differs. */
	for (uint32_t i = page->side_count > 2; i < page->side_count; i++)
		add_alarms(&alarms, alarms_between(page, i ? i : 1), page->heads[i]);
	print_kinds(page, &alarms, "UNKNOWN*");
	print_kinds(page, &alarms, "DIFFERENT* DISTURBED* CLOCK*");
	print_chosen_remarks(page, REMARK_FAIL, true);
	print_chosen_remarks(page, REMARK_FAIL, false);
	print_kinds(page, &alarms, "NOT?CONFIRMED* NOT?MEASURED*");
	print_kinds(page, &alarms, "WARNING* PARTIAL* CONCURRENT* MIXED* NOTE*");
	dictionary_free(&alarms);
}
