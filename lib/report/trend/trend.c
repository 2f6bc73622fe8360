/* The trend command: how the rows stand now, and what happened on the way. */
#include <math.h>
#include <stdio.h>

#include "judge/gate.h"
#include "report/basis.h"
#include "report/commands.h"
#include "report/compare/tsv.h"
#include "report/header.h"
#include "report/mail.h"
#include "report/trend/text.h"

enum { MOST_NAMED = 20 };

static const char *counted(const char *text, uint32_t count, const char *what)
{
	return count ? kept("%s%s%u %s", text, *text ? ", " : "", count, what) : text;
}

static void print_tally(const struct history *history, const struct findings *findings)
{
	uint32_t verdicts[VERDICTS] = {0}, kinds[EVENT_KINDS] = {0};
	const char *changes = "", *now = "";

	for (const struct event *event = findings->at;
	     event < findings->at + findings->count; event++) {
		kinds[event->kind]++;
		verdicts[event->change.verdict] += event->kind <= FAILING;
	}
	for (size_t i = 0; i < VERDICTS; i++) {
		changes = counted(changes, verdicts[i], verdict_words[i]);
		now = counted(now, findings->now.tally[i], verdict_words[i]);
	}
	changes = counted(changes, kinds[RECENT], "too recent to tell");
	changes = counted(changes, kinds[SPIKE], kept("spike%s", plural(kinds[SPIKE])));
	mail_line(2, "%u row%s over %u %ss, from %s to %s", findings->now.change_count,
	          plural(findings->now.change_count), history->count, point_noun(history),
	          point_name(history, 0), point_name(history, history->count - 1));
	mail_line(2, "Changes found: %s", *changes ? changes : "none");
	if (*now)
		mail_line(2, "Now, against the best before: %s", now);
}

static const char *reach_text(double reach)
{
	return isinf(reach) ? "not even a large step"
	                    : kept("a step of %.3g%%", 100 * reach);
}

static void print_reach(const struct history *history, struct findings *findings)
{
	const size_t count = findings->reach_count;
	const uint32_t points = history->count < FEWEST_FOR_NOISE ? 1 : LASTING_POINTS;

	if (!count)
		return;
	sort_numbers(findings->reaches, count);
	const double half = findings->reaches[(count - 1) / 2],
	             most = findings->reaches[count - 1 - count / 10];

	mail_line(2, "In its last %s%s it could have seen %s%s.",
	          points > 1 ? kept("%u ", points) : "",
	          kept("%s%s", point_noun(history), plural(points)), reach_text(half),
	          most > half ? kept(" in half of the rows, and %s in %s",
	                             reach_text(most), count < 10 ? "all" : "nine of ten")
	                      : "");
}

/* The rows that decide the gate's status. */
static void print_present(const struct results *results, const struct comparison *now)
{
	struct table table =
	    change_table("Rows that do not pass, against their best before");
	size_t count = 0;

	for (int sure = 1; sure >= 0; sure--)
		for (const struct change *row = now->changes;
		     row < now->changes + now->change_count; row++)
			if ((sure ? row->verdict == VERDICT_WORSE ||
			                row->verdict == VERDICT_FAILED
			          : is_suspect(results, now, row) ||
			                is_lost(results, row)) &&
			    ++count <= MOST_NAMED)
				add_change_row(&table, results, row);
	table_print(&table);
	if (count > MOST_NAMED)
		mail_line(4, "and %zu more", count - MOST_NAMED);
}

static void print_text(const struct history *history, struct findings *findings,
                       bool check)
{
	const struct machine_state *machine = &findings->now.machine;

	print_tally(history, findings);
	if (machine->clock_changed)
		mail_line(2,
		          "CLOCK: the CPU ran at %s at first, and now runs at %s. "
		          "Undisturbed figures may leave that out.",
		          clock_text(machine->mhz[0]).s, clock_text(machine->mhz[1]).s);
	print_reach(history, findings);
	if (check)
		print_present(history->results, &findings->now);
	print_events(history, findings);
	print_survey(history, findings);
	mail_gap();
	print_header(
	    history->results,
	    (struct header_style){.ends_only = history->count >= FEWEST_FOR_NOISE});
}

static void print_tsv(const struct history *history, const struct findings *findings)
{
	print_change_header();
	for (const struct event *event = findings->at;
	     event < findings->at + findings->count; event++)
		if (event->kind != SPIKE)
			print_change_between(
			    history->results, point_name(history, event->before),
			    point_name(history, event->at), &event->change);
}

int print_trend(const struct results *results, struct compare_options options,
                struct compare_style style)
{
	struct history history = history_of(results);

	options.exact = style.check;
	struct findings findings = find_in(&history, options);
	const int status = check_status(results, &findings.now, options.only);

	if (style.tsv)
		print_tsv(&history, &findings);
	else
		print_text(&history, &findings, style.check);
	findings_free(&findings);
	history_free(&history);
	return style.check ? status : 0;
}
