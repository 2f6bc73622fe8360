/* The events of a history, as tables. */
#include <string.h>

#include "judge/gate.h"
#include "report/best.h"
#include "report/environment/environment.h"
#include "report/mail.h"
#include "report/table.h"
#include "report/trend/findings.h"

enum { MOST_MINOR = 20 }; /* rows that are unsure, or details, in one table */
enum { FEWEST_IN_SWEEP = 3 };

static struct table change_table(const char *title)
{
	struct table table = {.title = title};

	table_column(&table, COLUMN_KEY, "");
	table_column(&table, COLUMN_FIGURE, "before");
	table_column(&table, COLUMN_FIGURE, "after");
	table_column(&table, COLUMN_FIGURE, "change");
	table_column(&table, COLUMN_SUFFIX, "");
	table_column(&table, COLUMN_SUFFIX, "");
	return table;
}

static void add_change_row(struct table *table, const struct results *results,
                           const struct change *change)
{
	const struct metric *metric = &results->metrics[change->metric];
	const struct unit unit = unit_for(metric->unit, change->base.figure);
	const char *shown = change_in(change, unit, false);

	table_row(table, kept("  %s", metric->name));
	table_cell(table, unit.name);
	table_cell(table, figure_text(&change->base, &no_best, unit));
	table_cell(table, figure_text(&change->new, &no_best, unit));
	table_cell(table, shown);
	table_cell(table, margin_text(change, shown));
	table_cell(table, kept(" %s", change->verdict == VERDICT_WORSE
	                                  ? "WORSE"
	                                  : verdict_words[change->verdict]));
}

void print_present(const struct results *results, const struct comparison *now)
{
	struct table table =
	    change_table("Rows that do not pass, against their best before");
	size_t unsure = 0;

	for (size_t i = 0; i < now->change_count; i++) {
		const struct change *row = &now->changes[i];

		if (row->verdict == VERDICT_WORSE || row->verdict == VERDICT_FAILED ||
		    ((is_suspect(results, now, row) || is_lost(results, row)) &&
		     ++unsure <= MOST_MINOR))
			add_change_row(&table, results, row);
	}
	table_print(&table);
	if (unsure > MOST_MINOR)
		mail_line(4, "and %zu more that cannot be told", unsure - MOST_MINOR);
}

static const char *place_of(const struct history *history, const struct event *event)
{
	const char *before = history->points[event->before].name,
	           *at = history->points[event->at].name,
	           *last = history->points[event->last].name;

	if (event->kind == STEP)
		return kept("%s -> %s", before, at);
	if (event->kind == GRADUAL)
		return kept("Gradually, from %s to %s", before, at);
	return event->last == event->at ? at : kept("From %s to %s", at, last);
}

static void add_notes(struct table *table, const struct history *history,
                      const struct event *event)
{
	const char *name = history->results->metrics[event->change.metric].name;
	const struct run *before = history->points[event->before].run,
	                 *after = history->points[event->at].run;
	const char *was = probe_version(before, name), *now = probe_version(after, name);
	const uint32_t span = event->last - event->at + 1;

	if (event->kind == INTERMITTENT && 2 * event->times - 1 == span)
		table_note(table, kept("intermittent: every second %s", history->noun));
	else if (event->kind == INTERMITTENT || event->kind == FAILING)
		table_note(table,
		           kept("in %u of %u %s%s: %s", event->times, span, history->noun,
		                plural(span),
		                event->failure ? event->failure->text : "intermittent"));
	if (event->undone)
		table_note(table, kept("a spike: the next %s is back", history->noun));
	if (event->change.doubt != DOUBT_NONE)
		table_note(table, doubt_texts[event->change.doubt]);
	if (was && now && strcmp(was, now) != 0)
		table_note(table, "its probe changed what it measures");
	if (differing_keys(before, after, "cpu governor qemu").count)
		table_note(table, "CAUTION, the CPU, its governor or QEMU differs");
	if (history->by_run && before->config != after->config)
		table_note(table, kept("now on %s",
		                       history->results->configs[after->config].name));
}

/* The rows of one failure, or names that differ only in size and moved alike. */
static bool belong_together(const struct results *results, const struct event *a,
                            const struct event *b)
{
	const char *one = results->metrics[a->change.metric].name,
	           *other = results->metrics[b->change.metric].name;
	const char *size = strstr(one, "/size=");
	const size_t stem = size ? (size_t)(size - one) + strlen("/size=") : 0;

	if (a->kind != b->kind || a->before != b->before || a->at != b->at ||
	    a->change.verdict != b->change.verdict || a->failure != b->failure)
		return false;
	return a->failure || (size && !strncmp(one, other, stem) &&
	                      a->change.change * b->change.change > 0 &&
	                      !strcmp(one + stem + strcspn(one + stem, "/"),
	                              other + stem + strcspn(other + stem, "/")));
}

/* Sums up the events that belong with the first in a note, and counts them. */
static size_t add_others(struct table *table, const struct results *results,
                         const struct event *first, const struct event *end)
{
	double least = INFINITY, most = -INFINITY;
	const struct event *last = first;

	while (last + 1 < end && belong_together(results, first, last + 1)) {
		last++;
		least = fmin(least, last->change.change);
		most = fmax(most, last->change.change);
	}
	const char *name = results->metrics[last->change.metric].name;
	const size_t others = (size_t)(last - first);

	if (1 + others < FEWEST_IN_SWEEP)
		return 0;
	if (first->failure)
		table_note(table,
		           kept("and %zu more rows of %s", others, first->failure->name));
	else
		table_note(table, kept("and %zu more sizes, to %s: %s to %s", others,
		                       strstr(name, "size="), change_text(least, false),
		                       change_text(most, false)));
	return others;
}

enum section { FAILURES, CHANGES, CLOUDED, TOO_RECENT, SPIKES, SECTIONS };

static enum section section_of(const struct event *event)
{
	if (event->kind == FAILING)
		return FAILURES;
	if (event->kind == RECENT || event->kind == SPIKE)
		return event->kind == RECENT ? TOO_RECENT : SPIKES;
	return event->change.verdict == VERDICT_UNCLEAR ? CLOUDED : CHANGES;
}

static void print_section(const struct history *history, const struct findings *findings,
                          enum section section)
{
	static const char *const titles[SECTIONS] = {
	    "Rows that began to fail", "Changes, newest first",
	    "Changes that the machine could explain",
	    "Too recent to tell a step from a spike", "Spikes, which did not last"};
	const struct event *end = findings->at + findings->count;
	struct table table = change_table(titles[section]);
	const char *last_place = "";
	size_t minor = 0;

	for (const struct event *event = findings->at; event < end; event++) {
		const bool is_minor =
		    section == SPIKES || section == CLOUDED ||
		    history->results->metrics[event->change.metric].role != ROLE_HEADLINE;

		if (section_of(event) != section || (is_minor && ++minor > MOST_MINOR))
			continue;
		const char *place = place_of(history, event);

		if (strcmp(place, last_place) != 0)
			table_heading(&table, last_place = place);
		add_change_row(&table, history->results, &event->change);
		add_notes(&table, history, event);
		event += add_others(&table, history->results, event, end);
	}
	table_print(&table);
	if (minor > MOST_MINOR)
		mail_line(4, "and %zu more; %s", minor - MOST_MINOR,
		          section == SPIKES ? "--only narrows the list"
		                            : "--tsv lists them");
}

void print_events(const struct history *history, const struct findings *findings)
{
	for (enum section section = 0; findings->count && section < SECTIONS; section++)
		print_section(history, findings, section);
}
