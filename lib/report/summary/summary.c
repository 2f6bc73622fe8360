/* The summary: a row per metric, a column per configuration, and remarks below. */
#include <string.h>

#include "report/commands.h"
#include "report/header.h"
#include "report/mail.h"
#include "report/profiles.h"
#include "report/summary/parts.h"
#include "report/systems.h"

enum { WIDEST_HEAD = 14, WIDEST_OF_MANY_HEADS = 10, MANY_ROWS = 100 };

static bool is_time_or_rate(const struct metric *metric)
{
	if (metric->better == BETTER_LOWER)
		return !strcmp(metric->unit, "ns");
	return metric->better == BETTER_HIGHER && matches_any(metric->unit, "MB/s ops/s");
}

/* Such a row goes with the rate above it, and has no direction to speak of. */
static bool is_cpu_share(const struct metric *metric)
{
	return metric->owner != NOT_FOUND && matches_any(metric->name, "*/stat=cpu");
}

static bool has_own_row(const struct summary *summary, uint32_t index)
{
	const struct metric *metrics = summary->results->metrics,
	                    *metric = &metrics[index];

	return !sits_beside(summary, metric) &&
	       (metric->role == ROLE_HEADLINE ||
	        (summary->all && !summary->rows[index].in_grid) ||
	        (is_cpu_share(metric) && metrics[metric->owner].role == ROLE_HEADLINE));
}

/* A row that runs against its heading says so; times and rates can share one. */
static void add_section(struct summary *summary, struct table *table, uint32_t first,
                        const uint32_t *rows, size_t count)
{
	const struct metric *metrics = summary->results->metrics,
	                    *leader = &metrics[*rows];
	const char *direction = direction_text(leader->better);

	for (size_t i = 0; i < count; i++)
		if (metrics[rows[i]].better != leader->better &&
		    is_time_or_rate(leader) && is_time_or_rate(&metrics[rows[i]]))
			direction = direction_texts[COUNT(direction_texts) - 1];
	table_heading(table, kept("%.200s%s", leader->section,
	                          leader->role == ROLE_CONTROL ? "" : direction));
	for (size_t i = 0; i < count; i++) {
		const struct metric *metric = &metrics[rows[i]];
		const bool follows = metric->better == leader->better ||
		                     metric->role == ROLE_CONTROL ||
		                     is_cpu_share(metric) ||
		                     (is_time_or_rate(leader) && is_time_or_rate(metric));

		add_metric_row(summary, table, first, rows[i],
		               kept("%.300s%s%s", metric->label,
		                    distinction(summary->results, metric),
		                    follows ? "" : direction_texts[metric->better]));
	}
}

/* A few configurations at a time, so that many with rows of their own cost little. */
static void print_block(struct summary *summary, uint32_t first)
{
	const struct results *results = summary->results;
	const size_t mark = lasting_mark();
	const struct results view =
	    results_view(results, (uint32_t[]){first, first + 1, first + 2, first + 3},
	                 min_u64(results->config_count - first, SUMMARY_COLUMNS));
	struct table table = config_table(summary, first);
	uint32_t *rows = view.order;
	size_t count = 0;

	for (uint32_t i = 0; i < view.order_count; i++)
		if (has_own_row(summary, rows[i]))
			rows[count++] = rows[i];
	for (size_t start = 0, end = 0; start < count; start = end) {
		const struct metric *leader = &results->metrics[rows[start]];

		while (end < count &&
		       results->metrics[rows[end]].section == leader->section &&
		       results->metrics[rows[end]].rank == leader->rank)
			end++;
		add_section(summary, &table, first, rows + start, end - start);
	}
	table.brief = !summary->all && count > MANY_ROWS;
	if (count && results->config_count > 1)
		mail_gap();
	table_print(&table);
	free_lasting_since(mark);
}

static void print_plain(struct summary *summary, bool best)
{
	const struct results *results = summary->results;

	for (uint32_t m = 0; best && m < results->metric_count; m++)
		for (uint32_t c = 0;
		     (c = results_next_config(results, m, c)) < results->config_count;
		     c++)
			best_consider(&summary->rows[m].best, &results->metrics[m],
			              estimate_of(results_series(results, m, c)));
	if (summary->all)
		find_grids(summary);
	for (uint32_t i = 0; i < results->order_count; i++)
		if (sits_beside(summary, &results->metrics[results->order[i]]))
			add_beside(summary, results->order[i]);
	for (uint32_t first = 0; first < results->config_count; first += SUMMARY_COLUMNS)
		print_block(summary, first);
	print_grids(summary);
}

/* A brief summary has a row's last note, and no skip of a detail that has values. */
static void print_news(const struct summary *summary)
{
	const struct results *results = summary->results;
	bool *chosen = lasting(results->remark_count, sizeof *chosen);
	struct dictionary noted = {0};

	for (size_t i = results->remark_count; i--;) {
		const struct remark *remark = &results->remarks[i];
		const uint32_t metric =
		    dictionary_find(&results->metric_names, remark->name);

		if (summary->all || remark->kind == REMARK_FAIL || metric == NOT_FOUND)
			chosen[i] = true;
		else if (remark->kind == REMARK_SKIP)
			chosen[i] =
			    summary->rows[metric].shown || !has_values(results, remark);
		else if (summary->rows[metric].shown)
			chosen[i] = dictionary_add_new(
			    &noted,
			    kept("%u %u", results->runs[remark->run].config, metric));
	}
	dictionary_free(&noted);
	print_remarks(results, chosen, summary->heads, summary->all);
}

static void print_foot(const struct summary *summary, bool profiles, bool plain)
{
	const struct results *results = summary->results;
	const struct words key = {(const char **)summary->key.words,
	                          .count = summary->key.count};
	bool shared_host = false;

	if (profiles && results->causes.function_count)
		print_profiles(results);
	if (results->value_count)
		mail_line(2, "Key: %s%s", join_words(&key, "; "),
		          plain ? "" : "; " NO_SPREADS);
	else
		mail_line(2, "Nothing was measured.");
	print_news(summary);
	print_profile_caveats(results, profiles);
	if (!profiles && results->causes.function_count)
		mail_line(2, "The results hold profiles: summary --all shows them.");
	for (uint32_t i = 0; i < results->config_count; i++)
		shared_host |= config_env(results, i, "virtual") &&
		               strcmp(config_env(results, i, "virtual"), "none") != 0;
	/* The host's mood can outlast a run, and then no spread shows it. */
	if (shared_host && !is_all_counted(results) && has_word(&key, UNSTEADY_MEANS))
		mail_line(
		    2, "Note: on a shared host, rows that sleep, cross CPUs or use disks "
		       "wander.");
	if (plain && results->value_count && config_env(results, 0, "profile"))
		mail_line(2, "To repeat: osgauge run LIKE=FILE, or ONLY= a name from "
		             "osgauge list.");
}

void print_summary(const struct results *results, struct summary_style style)
{
	const uint32_t count = results->config_count;
	const bool plain = !style.classic && !style.bonnie;
	/* A run of nothing but details or controls is shown in full. */
	struct summary summary = {
	    results,
	    .all = plain && (style.all || style.every_row ||
	                     !(has_rows(results, WHOLE_SPAN, false) ||
	                       has_rows(results, UNDISTURBED, false))),
	    .undisturbed = !style.bonnie && has_rows(results, UNDISTURBED, true),
	    .heads =
	        heads_of(results, count > 2 ? WIDEST_OF_MANY_HEADS : WIDEST_HEAD, ""),
	    .rows = lasting(results->metric_count, sizeof *summary.rows)};

	dictionary_add(&summary.key, summary.undisturbed ? "best quartiles" : "medians");
	if (style.best)
		dictionary_add(&summary.key,
		               "* the best; 2.0x twice the best, where lower is better; "
		               "50% half the best, where higher is better");
	print_header(results, (struct header_style){summary.heads, .details = summary.all,
	                                            .whole_spans = style.bonnie});
	if (style.bonnie)
		print_bonnie(&summary);
	else if (style.classic)
		print_classic(&summary, style.best);
	else
		print_plain(&summary, style.best);
	print_foot(&summary, style.all, plain);
	dictionary_free(&summary.key);
}
