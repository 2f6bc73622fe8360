/* The trend command: how the rows stand now, and what happened on the way. */
#include "judge/gate.h"
#include "report/commands.h"
#include "report/header.h"
#include "report/mail.h"
#include "report/trend/findings.h"

static void print_tally(const struct history *history, const struct findings *findings)
{
	const struct comparison *now = &findings->now;
	uint32_t verdicts[VERDICTS] = {0}, spikes = 0;

	for (size_t i = 0; i < findings->count; i++)
		if (findings->at[i].kind == SPIKE)
			spikes++;
		else
			verdicts[findings->at[i].change.verdict]++;
	mail_line(2, "%u row%s over %u %ss, from %s to %s", now->change_count,
	          plural(now->change_count), history->count, history->noun,
	          history->points->name, history->points[history->count - 1].name);
	mail_line(2, "Changes found: %s%s",
	          spikes < findings->count ? verdict_counts(verdicts) : "none",
	          spikes ? kept("; %u spike%s", spikes, plural(spikes)) : "");
	if (now->change_count)
		mail_line(2, "Now, against the best before: %s",
		          verdict_counts(now->tally));
}

static void print_reach(const struct history *history, struct findings *findings)
{
	const double *reaches = findings->reaches;
	const size_t count = findings->reach_count;
	const char *end = history->count < FEWEST_FOR_NOISE
	                      ? history->noun
	                      : kept("%d %ss", LASTING_POINTS, history->noun);

	sort_numbers(findings->reaches, count);
	if (!count || isinf(reaches[(count - 1) / 2]))
		mail_line(
		    2, "It has too few good values to say what step it could have seen.");
	else if (count == 1)
		mail_line(2, "In its last %s it could have seen a step of %s.", end,
		          percent_text(*reaches));
	else
		mail_line(2,
		          "In its last %s it could have seen a step of %s in half of %zu "
		          "rows, and "
		          "of %s in nine tenths.",
		          end, percent_text(reaches[(count - 1) / 2]), count,
		          percent_text(reaches[count - 1 - count / 10]));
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
		          clock_text(machine->mhz[0]), clock_text(machine->mhz[1]));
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
	for (uint32_t at = 0; at < history->count; at++)
		for (size_t i = 0; i < findings->count; i++) {
			const struct event *event = &findings->at[i];

			if (event->at == at && event->kind != SPIKE)
				print_change_between(
				    history->results, history->points[event->before].name,
				    history->points[at].name, &event->change);
		}
}

int print_trend(const struct results *results, struct compare_options options,
                struct compare_style style)
{
	const struct history history = history_of(results);

	options.exact = style.check;
	struct findings findings = find_in(&history, options);
	const int status = check_status(results, &findings.now, options.only);

	if (style.tsv)
		print_tsv(&history, &findings);
	else
		print_text(&history, &findings, style.check);
	findings_free(&findings);
	return style.check ? status : 0;
}
