#include "report/trend/long.h"
#include "report/compare/tsv.h"

#include <string.h>

#include "report/counts.h"
#include "report/environment/environment.h"
#include "report/mail.h"
#include "report/trend/steps.h"

enum { MOST_MINOR = 20 }; /* spikes, or steps of details, under one heading */

static void print_tally(const struct history *history, const struct findings *findings)
{
	uint32_t verdicts[VERDICTS] = {0}, kinds[FINDING_KINDS] = {0};

	for (size_t i = 0; i < findings->count; i++) {
		kinds[findings->at[i].kind]++;
		verdicts[findings->at[i].change.verdict] += findings->at[i].kind == STEP;
	}
	mail_line(2, "Steps: %u worse, %u better, %u unclear, %u untested",
	          verdicts[VERDICT_WORSE], verdicts[VERDICT_BETTER],
	          verdicts[VERDICT_UNCLEAR], verdicts[VERDICT_UNTESTED]);
	mail_line(2, "%u spike%s, %u too recent to tell; %u row%s over %u %ss",
	          kinds[SPIKE], kinds[SPIKE] == 1 ? "" : "s", kinds[RECENT],
	          findings->rows, findings->rows == 1 ? "" : "s", history->count,
	          point_noun(history));
	if (findings->short_rows)
		mail_line(2, "Not judged: %u row%s with under %d values.",
		          findings->short_rows, findings->short_rows == 1 ? "" : "s",
		          FEWEST_IN_LONG);
}

static void add_caveats(const struct history *history, const struct finding *finding,
                        char *text, size_t size)
{
	const char *name = history->results->metrics[finding->change.metric].name;
	const struct run *before = point_run(history, finding->before),
	                 *after = point_run(history, finding->at);
	const char *was = probe_version(before, name), *now = probe_version(after, name);

	if (finding->gradual)
		append(text, size, "; gradual");
	if (finding->controls_moved)
		append(text, size, "; the controls moved too");
	if (was && now && strcmp(was, now) != 0)
		append(text, size, "; its probe changed what it measures");
	if (run_env(before, "cpu") != run_env(after, "cpu") ||
	    run_env(before, "governor") != run_env(after, "governor"))
		append(text, size, "; CAUTION, the CPU or its governor differs");
	if (history->by_run && before->config != after->config)
		append(text, size, "; now on %.60s",
		       history->results->configs[after->config].name);
}

static void print_finding(const struct history *history, const struct finding *finding)
{
	const struct results *results = history->results;
	const struct change *change = &finding->change;
	const char *at = point_name(history, finding->at);
	const bool several = finding->last != finding->at;
	char where[200] = "", more[300] = "";

	if (finding->kind == STEP && !finding->gradual)
		append(more, sizeof more, ", for %u %ss", finding->last - finding->at + 1,
		       point_noun(history));
	add_caveats(history, finding, more, sizeof more);
	if (finding->kind == STEP) {
		append(where, sizeof where, "%.80s -> %.80s",
		       point_name(history, finding->before), at);
		print_step(results, where, change, more);
		return;
	}
	mail_line(6, "  %s%s%s: %s %s, %s%s", at, several ? " to " : "",
	          several ? point_name(history, finding->last) : "",
	          results->metrics[change->metric].name, step_text(change->change).s,
	          values_text(results, change).s, more);
}

/* Newest first: that is what a nightly reader has not yet seen. */
static void print_kind(const struct history *history, const struct findings *findings,
                       enum finding_kind kind, const char *heading)
{
	size_t seen = 0, minor = 0;

	for (size_t end = findings->count, start = end; end; end = start) {
		while (start && findings->at[start - 1].at == findings->at[end - 1].at)
			start--;
		for (size_t i = start; i < end; i++) {
			const struct finding *finding = &findings->at[i];
			const enum role role =
			    history->results->metrics[finding->change.metric].role;

			if (finding->kind != kind)
				continue;
			if (!seen++) {
				mail_gap();
				mail_line(2, "%s", heading);
			}
			if ((kind != SPIKE && role == ROLE_HEADLINE) ||
			    ++minor <= MOST_MINOR)
				print_finding(history, finding);
		}
	}
	if (minor > MOST_MINOR)
		mail_line(4, "  and %zu more; %s", minor - MOST_MINOR,
		          kind == SPIKE ? "--only narrows the list"
		                        : "--tsv lists these details");
}

void print_findings(const struct history *history, const struct findings *findings)
{
	print_tally(history, findings);
	print_kind(history, findings, STEP,
	           "Lasting steps, newest first (change, its 95% interval, and medians)");
	print_kind(history, findings, RECENT, "Too recent to tell a step from a spike");
	print_kind(history, findings, SPIKE, "Spikes, which did not last");
}

void print_findings_tsv(const struct history *history, const struct findings *findings)
{
	for (size_t i = 0; i < findings->count; i++) {
		const struct finding *finding = &findings->at[i];

		if (finding->kind != SPIKE)
			print_change_between(
			    history->results, point_name(history, finding->before),
			    point_name(history, finding->at), &finding->change);
	}
}
