/* The summary's main table: a row per metric, a column per configuration. */
#include <stdlib.h>
#include <string.h>

#include "report/basis.h"
#include "report/commands.h"
#include "report/mail.h"
#include "report/profiles.h"
#include "report/remarks.h"
#include "report/summary/parts.h"
#include "report/systems.h"

enum { FEW_NAMES = 4, WIDEST_HEAD = 14, WIDEST_OF_MANY_HEADS = 10 };

static bool is_time_or_rate(const struct metric *metric)
{
	if (metric->better == BETTER_LOWER)
		return !strcmp(metric->unit, "ns");
	return metric->better == BETTER_HIGHER &&
	       (!strcmp(metric->unit, "MB/s") || !strcmp(metric->unit, "ops/s"));
}

/* Such a row goes with the rate above it, and has no direction to speak of. */
static bool is_cpu_share(const struct metric *metric)
{
	return metric->owner != NOT_FOUND && matches_any(metric->name, "*/stat=cpu");
}

static bool has_own_row(const struct summary *summary, uint32_t index)
{
	const struct metric *metric = &summary->results->metrics[index];

	if (summary->results->config_count > 1 && is_cpu_share(metric) &&
	    summary->results->metrics[metric->owner].role == ROLE_HEADLINE)
		return true;
	return metric->role == ROLE_HEADLINE ||
	       (summary->all && !summary->in_grid[index] &&
	        !sits_beside(summary, metric));
}

static bool in_one_section(const struct metric *a, const struct metric *b)
{
	return a->section == b->section && a->rank == b->rank;
}

/* A row that runs against its heading says so; times and rates can share one. */
static void add_section(struct summary *summary, struct table *table, uint32_t first,
                        const uint32_t *rows, size_t count)
{
	const struct metric *metrics = summary->results->metrics,
	                    *leader = &metrics[*rows];
	const char *direction =
	    leader->role == ROLE_CONTROL ? "" : direction_text(leader->better);

	for (size_t i = 0; i < count; i++)
		if (metrics[rows[i]].better != leader->better &&
		    is_time_or_rate(leader) && is_time_or_rate(&metrics[rows[i]]) &&
		    *direction)
			direction = " (lower times and higher rates are better)";
	table_heading(table, "%.200s%s", leader->section, direction);
	for (size_t i = 0; i < count; i++) {
		const struct metric *metric = &metrics[rows[i]];
		const bool follows = metric->better == leader->better ||
		                     metric->role == ROLE_CONTROL ||
		                     is_cpu_share(metric) ||
		                     (is_time_or_rate(leader) && is_time_or_rate(metric));
		char label[400] = "";

		append(label, sizeof label, "%s%s%s", metric->label,
		       distinction(summary->results, metric),
		       follows                         ? ""
		       : metric->better == BETTER_NONE ? " (neither)"
		                                       : direction_text(metric->better));
		add_metric_row(summary, table, first, rows[i], label);
	}
}

/* A few configurations at a time, so that many with rows of their own cost little. */
static void print_block(struct summary *summary, uint32_t first)
{
	const struct results *results = summary->results;
	const uint32_t configs[SUMMARY_COLUMNS] = {first, first + 1, first + 2,
	                                           first + 3};
	const struct results view = results_view(
	    results, configs, min_u64(results->config_count - first, SUMMARY_COLUMNS));
	struct table table = config_table(summary, first);
	uint32_t *rows = view.order;
	size_t count = 0;

	for (uint32_t i = 0; i < view.order_count; i++)
		if (has_own_row(summary, rows[i]))
			rows[count++] = rows[i];
	for (size_t start = 0, end = 0; start < count; start = end) {
		while (end < count && in_one_section(&results->metrics[rows[start]],
		                                     &results->metrics[rows[end]]))
			end++;
		add_section(summary, &table, first, rows + start, end - start);
	}
	if (count)
		mail_gap();
	table_print(&table);
	free(rows);
}

/* A brief summary has a row's last note, and no skip of a detail that has values. */
static bool is_news(const struct summary *summary, const struct remark *remark,
                    struct dictionary *noted)
{
	const struct results *results = summary->results;
	const uint32_t metric = dictionary_find(&results->metric_names, remark->name);
	const uint32_t config = results->runs[remark->run].config;
	char key[64] = "";

	if (summary->all || remark->kind == REMARK_FAIL || metric == NOT_FOUND)
		return true;
	if (remark->kind == REMARK_SKIP)
		return summary->shown[metric] ||
		       !results_series(results, metric, config).count;
	append(key, sizeof key, "%u %u", config, metric);
	return summary->shown[metric] && dictionary_add_new(noted, key);
}

static void print_remarks(const struct summary *summary)
{
	const struct results *results = summary->results;
	struct remark *remarks = NULL;
	struct dictionary noted = {0};
	size_t count = 0;

	for (size_t i = results->remark_count; i--;)
		if (is_news(summary, &results->remarks[i], &noted))
			*PUSH(remarks, count) = results->remarks[i];
	const struct words lines =
	    word_remarks(results, remarks, count, summary->numbered,
	                 summary->all ? SIZE_MAX : FEW_NAMES);

	for (size_t i = 0; i < lines.count; i++)
		mail_line(2, "%s", lines.at[i]);
	dictionary_free(&noted);
}

/* A run of nothing but details or controls is shown in full. */
static bool has_headlines(const struct results *results)
{
	for (uint32_t i = 0; i < results->order_count; i++)
		if (results->metrics[results->order[i]].role == ROLE_HEADLINE)
			return true;
	return false;
}

static void find_best(struct summary *summary)
{
	const struct results *results = summary->results;

	for (uint32_t m = 0; m < results->metric_count; m++)
		for (uint32_t c = 0;
		     (c = results_next_config(results, m, c)) < results->config_count;
		     c++)
			best_consider(&summary->best[m], &results->metrics[m],
			              estimate_of(results_series(results, m, c)));
}

/* The host's mood can outlast a run, and then no spread within the run shows it. */
static void print_host_caveat(const struct summary *summary)
{
	for (uint32_t i = 0;
	     summary->notations & SHOWS_UNSTEADY && i < summary->results->config_count;
	     i++) {
		const char *virtual = config_env(summary->results, i, "virtual");

		if (!virtual || !strcmp(virtual, "none"))
			continue;
		mail_line(2, "Note: on a shared host, rows that sleep, cross CPUs or use "
		             "the disk wander: another run may differ several-fold.");
		return;
	}
}

static void print_foot(const struct summary *summary, bool profiles, bool repeatable)
{
	const struct results *results = summary->results;

	if (profiles)
		print_profiles(results);
	mail_gap();
	if (!results->value_count)
		mail_line(2, "Nothing was measured.");
	print_remarks(summary);
	print_profile_limits(results);
	if (!profiles && results->causes.function_count)
		mail_line(2, "The results hold profiles: summary --all shows them.");
	if (!is_all_counted(results))
		print_host_caveat(summary);
	if (repeatable && results->value_count && config_env(results, 0, "profile"))
		mail_line(2, "To repeat: osgauge run LIKE=FILE, or ONLY= a name from "
		             "osgauge list.");
	print_key(summary);
}

void print_summary(const struct results *results, struct summary_style style)
{
	const bool bonnie = style.bonnie && has_bonnie_metrics(results);
	const bool classic = style.classic && has_classic_metrics(results);
	const bool plain = !bonnie && !classic;
	const size_t metrics = results->metric_count;
	struct summary summary = {
	    .results = results,
	    .all = style.all || style.every_row || (plain && !has_headlines(results)),
	    .undisturbed = !bonnie && has_undisturbed_rows(results),
	    .numbered =
	        results->config_count > 1 &&
	        !labels_fit(results, results->config_count > 2 ? WIDEST_OF_MANY_HEADS
	                                                       : WIDEST_HEAD),
	    .best = allocate(metrics, sizeof *summary.best),
	    .shown = allocate(metrics, sizeof *summary.shown),
	    .in_grid = allocate(metrics, sizeof *summary.in_grid),
	    .next_beside = allocate(metrics, sizeof *summary.next_beside)};

	find_besides(&summary);
	if (style.best)
		find_best(&summary);
	if (summary.all)
		find_grids(&summary);
	print_header(results, (struct header_style){.numbered = summary.numbered,
	                                            .details = summary.all,
	                                            .whole_spans = bonnie});
	if (bonnie)
		print_bonnie(&summary);
	else if (classic)
		print_classic(&summary, style.best);
	else if (style.bonnie || style.classic)
		mail_line(2, "%s; this is the plain summary.",
		          style.bonnie
		              ? "No row is from io_phases, which does Bonnie's job"
		              : "No metric belongs in the classic tables");
	for (uint32_t first = 0; plain && first < results->config_count;
	     first += SUMMARY_COLUMNS)
		print_block(&summary, first);
	if (summary.all)
		print_grids(&summary);
	print_foot(&summary, style.all, plain);
	free(summary.best);
	free(summary.shown);
	free(summary.in_grid);
	free(summary.next_beside);
}
