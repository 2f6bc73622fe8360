/* The trend command: how the rows stand now, and what happened on the way. */
#include <math.h>
#include <string.h>

#include "judge/gate.h"
#include "report/basis.h"
#include "report/commands.h"
#include "report/mail.h"
#include "report/systems.h"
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

	for (size_t i = 0; i < findings->count; i++) {
		const struct event *event = &findings->at[i];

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

/* "7% in 60 of 115 rows": the least that this share of the rows, or all that can, would
 * show. */
static const char *reach_text(const struct findings *findings, double share)
{
	const double *reaches = findings->reaches;
	size_t rows = 1;

	while (rows < findings->reach_count && isfinite(reaches[rows]) &&
	       ((double)rows < share * (double)findings->reach_count ||
	        reaches[rows] == reaches[rows - 1]))
		rows++;
	if (rows == findings->reach_count && reaches[0] == reaches[rows - 1])
		return kept("%.3g%%", 100 * reaches[0]);
	return kept("%.3g%% in %zu of %zu rows", 100 * reaches[rows - 1], rows,
	            findings->reach_count);
}

static void print_reach(const struct history *history, struct findings *findings)
{
	const char *end = history->count < FEWEST_FOR_NOISE
	                      ? point_noun(history)
	                      : kept("%d %ss", LASTING_POINTS, point_noun(history));

	if (!findings->reach_count) {
		mail_line(2,
		          "It has too few values to say what step it could have seen.");
		return;
	}
	sort_numbers(findings->reaches, findings->reach_count);
	const char *half = reach_text(findings, 0.5), *most = reach_text(findings, 0.9);

	if (isinf(findings->reaches[0]))
		mail_line(2, "In its last %s it could not have seen even a large step.",
		          end);
	else
		mail_line(2, "In its last %s it could have seen a step of %s%s.", end,
		          half, strcmp(half, most) != 0 ? kept(", and of %s", most) : "");
}

/* The rows that decide the gate's status. */
static void print_present(const struct results *results, const struct comparison *now)
{
	struct table table =
	    change_table("Rows that do not pass, against their best before");
	size_t count = 0;

	for (int sure = 1; sure >= 0; sure--)
		for (size_t i = 0; i < now->change_count; i++) {
			const struct change *row = &now->changes[i];

			if ((sure ? row->verdict == VERDICT_WORSE ||
			                row->verdict == VERDICT_FAILED
			          : is_suspect(results, now, row) ||
			                is_lost(results, row)) &&
			    ++count <= MOST_NAMED)
				add_change_row(&table, results, row);
		}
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
	for (size_t i = 0; i < findings->count; i++) {
		const struct event *event = &findings->at[i];

		if (event->kind != SPIKE)
			print_change_between(
			    history->results, point_name(history, event->before),
			    point_name(history, event->at), &event->change);
	}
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
