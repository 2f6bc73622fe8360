/* A comparison for mail: new failures, the machine, the verdict, caveats, then the rows.
 */
#include "report/compare/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "judge/gate.h"
#include "report/basis.h"
#include "report/compare/advice.h"
#include "report/compare/failures.h"
#include "report/compare/rows.h"
#include "report/counts.h"
#include "report/environment/environment.h"
#include "report/mail.h"
#include "report/profiles.h"

/* Link order and alignment alone can move a figure by about 5%, or a little over. */
#define LAYOUT_CHANGE 0.07

static void print_title(const struct page *page)
{
	const struct comparison *comparison = page->comparison;
	const char *version = config_env(page->results, comparison->new, "version");
	const uint32_t base = page->sides[0]->run_count, new = page->sides[1]->run_count;
	char runs[64] = "";

	if (base == new)
		append(runs, sizeof runs, "%u run%s each", base, plural(base));
	else
		append(runs, sizeof runs, "%u run%s against %u", new, plural(new), base);
	mail_line(4, "osgauge%s%.30s: %s against %s, %s%s", version ? " " : "",
	          version ? version : "", page->sides[1]->name, page->sides[0]->name,
	          runs, comparison->paired ? ", in pairs" : "");
}

static void print_tally(const struct comparison *comparison)
{
	char tally[160] = "";

	if (comparison->tally[VERDICT_FAILED])
		append(tally, sizeof tally, ", %u %s", comparison->tally[VERDICT_FAILED],
		       verdict_words[VERDICT_FAILED]);
	for (int i = 0; i < VERDICT_FAILED; i++)
		if (i <= VERDICT_UNCLEAR || comparison->tally[i])
			append(tally, sizeof tally, ", %u %s", comparison->tally[i],
			       verdict_words[i]);
	mail_line(4, "%s", tally + 2);
}

static void print_clocks(const struct page *page)
{
	const struct config *base = page->sides[0], *new = page->sides[1];
	const double gap = base->mhz > 0 && new->mhz > 0 ? new->mhz / base->mhz - 1 : 0;
	char effect[160] = "";

	if (fabs(gap) < 0.005)
		return;
	if (page->has_undisturbed && base->shown_mhz == new->shown_mhz)
		append(effect, sizeof effect,
		       "Undisturbed figures are converted to %s, so their changes "
		       "leave that out.",
		       clock_text(base->shown_mhz).s);
	else
		append(effect, sizeof effect, "The changes include that.");
	mail_line(4, "%s: %s ran at %s, %s at %s (%+.1f%%). %s",
	          fabs(gap) > page->comparison->threshold ? "CLOCK" : "Clock", base->name,
	          clock_text(base->mhz).s, new->name, clock_text(new->mhz).s, 100 * gap,
	          effect);
}

static void print_disturbance(const struct page *page)
{
	const struct comparison *comparison = page->comparison;
	const bool slower = comparison->machine.shift > 0;
	const struct short_text shift = percent_text(fabs(comparison->machine.shift));
	const char *way = slower ? "slower" : "faster", *new = page->sides[1]->name;
	const bool loud =
	    comparison->machine.drift > comparison->threshold && page->has_whole_spans;
	const char *where = page->has_undisturbed ? " in whole spans" : "";

	if (comparison->machine.unlike && comparison->machine.has_controls)
		mail_line(4,
		          "%sThe CPU or its governor differs, and the controls ran up to "
		          "%s %s. "
		          "Drift within each side could explain %s%s.",
		          loud ? "DISTURBED: " : "", shift.s, way,
		          percent_text(comparison->machine.drift).s, where);
	else if (!comparison->machine.has_controls && comparison->machine.drift > 0.01)
		mail_line(4,
		          "%s summary's controls wandered by %s, which could explain as "
		          "much change%s.",
		          loud ? "DISTURBED: a" : "A",
		          percent_text(comparison->machine.drift).s, where);
	else if (comparison->machine.drift > 0.01)
		mail_line(4,
		          "%she machine itself ran up to %s %s during %s. "
		          "That could explain changes of %s%s.",
		          loud ? "DISTURBED: t" : "T", shift.s, way, new,
		          percent_text(comparison->machine.drift).s, where);
	else if (comparison->paired &&
	         fabs(comparison->machine.shift) > comparison->threshold)
		mail_line(4,
		          "The controls ran up to %s %s under %s: it may change the "
		          "speed of plain code too.",
		          shift.s, way, new);
	for (int i = 0; i < 2; i++) {
		if (comparison->machine.stolen[i] > comparison->threshold)
			mail_line(
			    4, "DISTURBED: the host took %s of the CPU time during %s.",
			    percent_text(comparison->machine.stolen[i]).s,
			    page->sides[i]->name);
		if (comparison->machine.busy[i])
			mail_line(
			    4,
			    "DISTURBED: another process competed for the CPU during %s.",
			    page->sides[i]->name);
	}
}

static void print_side_caveats(const struct page *page, uint32_t index)
{
	const struct results *results = page->results;
	const struct config *config = &results->configs[index];
	const struct run *first = &results->runs[config->runs[0]];
	struct dictionary notes = {0};
	bool partial = false, mixed = false, concurrent = false;

	for (uint32_t i = 0; i < config->run_count; i++) {
		const struct run *run = &results->runs[config->runs[i]];

		partial |= run->partial;
		concurrent |= was_overlapped(run);
		mixed |= run->label != first->label ||
		         run_env(run, "cpu") != run_env(first, "cpu") ||
		         run_env(run, "qemu") != run_env(first, "qemu") ||
		         run_env(run, "kernel") != run_env(first, "kernel");
		if (run_env(run, "note"))
			dictionary_add(&notes, run_env(run, "note"));
	}
	/* A command's time means little without them. */
	for (size_t i = 0; i < results->remark_count; i++) {
		const struct remark *remark = &results->remarks[i];

		if (remark->kind == REMARK_NOTE &&
		    starts_with(remark->name, "lat_cmd/") &&
		    !strstr(remark->name, "/stat=") &&
		    results->runs[remark->run].config == index)
			dictionary_add(&notes,
			               kept("%s: %s", remark->name, remark->text));
	}
	if (config->apart)
		mail_line(4, "%s is kept apart from %s: they differ in %s.", config->name,
		          results->configs[config->namesake].name, config->apart);
	if (is_printed(results, index))
		mail_line(4,
		          "%s is read from a printed table. A range (~) or a lone figure "
		          "is too "
		          "little for a verdict: such a row gets a ratio.",
		          config->name);
	if (mixed)
		mail_line(4, "MIXED: the runs of %s differ in label, CPU or kernel.",
		          config->name);
	if (partial)
		mail_line(4, "PARTIAL: a run of %s did not finish.", config->name);
	if (concurrent)
		mail_line(4, "CONCURRENT: another osgauge run overlapped %s.",
		          config->name);
	for (uint32_t i = 0; i < notes.count; i++)
		mail_line(4, "NOTE on %s: %s", config->name, notes.words[i]);
	dictionary_free(&notes);
}

static void print_evidence(const struct page *page)
{
	const struct comparison *comparison = page->comparison;
	const uint32_t *tally = comparison->tally;
	const uint32_t runs[2] = {page->sides[0]->run_count, page->sides[1]->run_count};

	/* A counted run has a boot for each round, and nothing drifts. */
	if (comparison->paired || comparison->counted)
		return;
	if (runs[0] == 1 || runs[1] == 1)
		mail_line(4, "One run %s is all the evidence: the next may differ.",
		          runs[0] == runs[1] ? "a side" : "on one side");
	if (!comparison->machine.has_controls && comparison->machine.drift == 0 &&
	    tally[VERDICT_WORSE] + tally[VERDICT_BETTER] + tally[VERDICT_SAME])
		mail_line(
		    4, "There are no controls, so drift of the machine would go unseen.");
}

static void print_basis(const struct page *page)
{
	const double base = page->sides[0]->shown_mhz, new = page->sides[1]->shown_mhz;
	char text[BASIS_TEXT_SIZE];

	if (page->has_undisturbed) {
		mail_line(4, "Figures are from undisturbed moments, at %s%s%s%s.",
		          clock_text(base).s, base == new ? "" : " and ",
		          base == new ? "" : clock_text(new).s,
		          page->has_whole_spans ? ", unless marked (w)" : "");
		return;
	}
	explain_whole_spans(page->results, page->comparison->base, page->comparison->new,
	                    text);
	if (*text)
		mail_line(4, "%s", text);
}

static bool builds_differ(const struct page *page)
{
	static const char *const keys[] = {"release",  "kernel", "config_sum", "libc",
	                                   "compiler", "flags",  "probes",     "wrapper"};

	for (size_t i = 0; i < COUNT(keys); i++) {
		const char *base =
		               config_env(page->results, page->comparison->base, keys[i]),
		           *new =
		               config_env(page->results, page->comparison->new, keys[i]);

		/* Of wrappers, only another directory of probes is another build. */
		if (base && new &&base != new &&
		    (strcmp(keys[i], "wrapper") != 0 || strstr(base, "BIN=") ||
		     strstr(new, "BIN=")))
			return true;
	}
	return false;
}

static void print_layout_caveat(const struct page *page)
{
	uint32_t small = 0;

	for (uint32_t i = 0; i < page->comparison->change_count; i++) {
		const struct change *row = &page->comparison->changes[i];

		small +=
		    row->verdict <= VERDICT_BETTER && fabs(row->change) <= LAYOUT_CHANGE;
	}
	if (!small || page->comparison->counted || !builds_differ(page))
		return;
	mail_gap();
	mail_line(2,
	          "%u change%s within %g%%. Between two builds, link order and "
	          "alignment alone can cause that much.",
	          small, small == 1 ? " is" : "s are", 100 * LAYOUT_CHANGE);
}

static void print_suspects(const struct page *page)
{
	const struct comparison *comparison = page->comparison;
	const char *first = NULL;
	uint32_t count = 0;
	char others[32] = "";

	for (uint32_t i = 0; i < comparison->change_count; i++)
		if (is_suspect(page->results, comparison, &comparison->changes[i]) &&
		    !count++)
			first =
			    page->results->metrics[comparison->changes[i].metric].name;
	if (count > 1)
		append(others, sizeof others, " and %u more", count - 1);
	if (count)
		mail_line(4, "NOT CONFIRMED: %s%s may be over %g%% worse.", first, others,
		          100 * comparison->threshold);
}

static void print_key(const struct page *page)
{
	const struct comparison *comparison = page->comparison;

	mail_gap();
	mail_line(
	    2, "Key: medians. same: a change beyond %g%% is ruled out.%s%s%s%s%s",
	    100 * comparison->threshold,
	    comparison->paired ? " Verdicts are from the changes within pairs." : "",
	    !page->has_bounds ? ""
	    : comparison->counted
	        ? " Intervals are 95%, in percent."
	        : " Intervals are 95%, in percent, and allow for drift.",
	    page->by_pairs ? " * the base figure, changed as the pairs were: the side's "
	                     "own median disagrees."
	                   : "",
	    page->marked ? " w: from whole spans, disturbances included." : "",
	    comparison->tally[VERDICT_UNTESTED]
	        ? " untested: one number, a mere bound, or no direction."
	        : "");
}

static void print_distortions(const struct page *page, const uint32_t configs[2])
{
	print_warnings(page->results, configs[0], "base ", SUMMARY_WARNINGS);
	print_warnings(page->results, configs[1], "new ", SUMMARY_WARNINGS);
}

void print_comparison(const struct results *results, const struct comparison *comparison,
                      const char *only, bool check)
{
	const uint32_t configs[2] = {comparison->base, comparison->new};
	struct page page = {
	    .results = results,
	    .comparison = comparison,
	    .sides = {&results->configs[configs[0]], &results->configs[configs[1]]}};
	const struct failures failures = find_failures(results, comparison, only);

	for (uint32_t i = 0; i < comparison->change_count; i++) {
		const struct change *row = &comparison->changes[i];

		page.has_undisturbed |= results_basis(results, row->metric, configs[0],
		                                      configs[1]) == UNDISTURBED;
		page.has_whole_spans |= row->basis == WHOLE_SPAN &&
		                        is_tallied(&results->metrics[row->metric]);
	}
	print_title(&page);
	print_failures(results, comparison, failures, true);
	print_clocks(&page);
	print_disturbance(&page);
	print_tally(comparison);
	if (check)
		print_suspects(&page);
	print_figures_caveat(results);
	print_mismatches(results, configs[0], configs[1]);
	print_changed_probes(results, configs[0], configs[1], only);
	print_side_caveats(&page, configs[0]);
	print_side_caveats(&page, configs[1]);
	print_distortions(&page, configs);
	print_basis(&page);
	print_evidence(&page);
	print_rows(&page, only != NULL);
	if (results->causes.profile_count)
		mail_gap();
	print_profile_limits(results, configs);
	if (page.has_profiles)
		print_profile_caveat();
	print_layout_caveat(&page);
	print_failures(results, comparison, failures, false);
	print_differences(results, configs[0], configs[1]);
	print_advice(results, comparison);
	print_key(&page);
	free(failures.at);
}
