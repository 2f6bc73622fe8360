#include "report/header.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "report/basis.h"
#include "report/counts.h"
#include "report/environment/environment.h"
#include "report/mail.h"

#define TOPIC_WIDTH 9
#define PULSES_KEPT 20000
#define STEADY_SPREAD 0.03

/* Each topic is a line. The kernel's has no one key. */
static const struct phrase {
	const char *topic, *key, *before, *after;
} phrases[] = {
    {"system", "os", ", ", ""},          {"system", "release", " ", ""},
    {"system", "machine", " ", ""},      {"system", "virtual", ", virtual: ", ""},
    {"machine", "cpu", ", ", ""},        {"machine", "cpus", ", ", " CPUs"},
    {"machine", "memory", ", ", " MiB"}, {"machine", "caches", ", caches ", ""},
    {"build", "compiler", ", ", ""},     {"build", "flags", " ", ""},
    {"build", "libc", ", ", ""},         {"build", "backend", ", ", " back end"},
    {"guest", "qemu", ", QEMU ", ""},    {"guest", "accel", ", ACCEL=", ""},
    {"guest", "counting", ", by ", ""},  {"scratch", "filesystem", ", ", ""},
    {"cases", "only", ", only ", ""},    {"cases", "skip", ", all but ", ""},
    {"kernel", NULL, ", ", ""},
};

/* Sets of phrases have a bit for each. */
#define EVERY_PHRASE ((1U << COUNT(phrases)) - 1)

static const struct run *run_of(const struct results *results, uint32_t config,
                                uint32_t number)
{
	return &results->runs[results->configs[config].runs[number]];
}

static const char *phrase_text(const struct results *results, uint32_t config,
                               const struct phrase *phrase)
{
	const char *text = phrase->key ? config_env(results, config, phrase->key)
	                               : tuning_text(run_of(results, config, 0));

	/* Only the portable back end is worth a mention. */
	if (!text || !*text ||
	    (!strcmp(phrase->after, " back end") && strcmp(text, "posix") != 0))
		return "";
	const bool one_cpu = !strcmp(phrase->after, " CPUs") && !strcmp(text, "1");

	return kept("%s%.150s%s", phrase->before, text, one_cpu ? " CPU" : phrase->after);
}

static unsigned shared_phrases(const struct results *results)
{
	unsigned shared = EVERY_PHRASE;

	for (size_t i = 0; i < COUNT(phrases); i++) {
		const char *first = phrase_text(results, 0, &phrases[i]);

		for (uint32_t c = 1; c < results->config_count && shared >> i & 1; c++)
			if (strcmp(first, phrase_text(results, c, &phrases[i])) != 0)
				shared &= ~(1U << i);
	}
	return shared;
}

/* Of one topic, or with NULL of all. */
static const char *join_phrases(const struct results *results, uint32_t config,
                                unsigned wanted, const char *topic)
{
	char line[1024] = "";

	for (size_t i = 0; i < COUNT(phrases); i++)
		if (wanted >> i & 1 && (!topic || !strcmp(phrases[i].topic, topic)))
			append(line, sizeof line, "%s",
			       phrase_text(results, config, &phrases[i]));
	return kept("%s", line + strspn(line, ", "));
}

static void print_topics(const struct results *results, uint32_t config, unsigned wanted)
{
	for (size_t i = 0; i < COUNT(phrases); i++) {
		const char *topic = phrases[i].topic;

		if (i && !strcmp(topic, phrases[i - 1].topic))
			continue;
		const char *line = join_phrases(results, config, wanted, topic);

		if (*line)
			mail_line(2 + TOPIC_WIDTH, "  %-*s%s", TOPIC_WIDTH, topic, line);
	}
}

static unsigned phrases_of(const char *keys)
{
	unsigned found = 0;

	for (size_t i = 0; i < COUNT(phrases); i++)
		found |= (unsigned)(phrases[i].key && matches_any(phrases[i].key, keys))
		         << i;
	return found;
}

void print_shared_facts(const struct results *results)
{
	print_topics(results, 0, shared_phrases(results) & ~phrases_of("only skip"));
}

const char *own_facts(const struct results *results, uint32_t config)
{
	const char *release = config_env(results, config, "release");
	const bool is_label = release && !strcmp(release, results->configs[config].name);
	const unsigned minor = phrases_of(is_label ? "only skip memory caches release"
	                                           : "only skip memory caches");

	return join_phrases(results, config, ~(shared_phrases(results) | minor), NULL);
}

/* What all of a configuration's runs say; NULL if they differ. */
static const char *agreed(const struct results *results, uint32_t config, const char *key)
{
	const char *text = config_env(results, config, key);

	for (uint32_t i = 1; i < results->configs[config].run_count; i++)
		if (run_env(run_of(results, config, i), key) != text)
			return NULL;
	return text ? text : "";
}

struct words caveats_of(const struct results *results, uint32_t config)
{
	static const char *const keys[] = {"cpu",      "kernel",     "qemu",
	                                   "compiler", "flags",      "libc",
	                                   "cpus",     "filesystem", "backend"};
	const struct config *own = &results->configs[config];
	struct words lines = {0};
	uint32_t partial = 0;
	bool concurrent = false, labels = false;
	char mixed[128] = "";

	for (uint32_t i = 0; i < own->run_count; i++) {
		const struct run *run = run_of(results, config, i);
		const char *note = run_env(run, "note");

		partial += run->partial;
		concurrent |= was_overlapped(run);
		labels |= run->label != run_of(results, config, 0)->label;
		if (note && !has_word(&lines, kept("NOTE: %s", note)))
			add_word(&lines, kept("NOTE: %s", note));
	}
	append(mixed, sizeof mixed, "%s", labels ? ", label" : "");
	for (size_t k = 0; k < COUNT(keys); k++)
		if (!agreed(results, config, keys[k]))
			append(mixed, sizeof mixed, ", %s", keys[k]);
	if (config_env(results, config, "unknown_options"))
		add_word(&lines,
		         kept("UNKNOWN BOOT OPTION: the kernel did not know %.200s",
		              config_env(results, config, "unknown_options")));
	if (own->apart)
		add_word(&lines,
		         kept("NOTE: kept apart from \"%s\", as they differ in %s",
		              results->configs[own->namesake].name, own->apart));
	if (*mixed)
		add_word(&lines, kept("MIXED: its runs differ in%s", mixed + 1));
	if (partial)
		add_word(&lines, own->run_count == 1
		                     ? "PARTIAL: the run did not finish"
		                     : kept("PARTIAL: %u of %u runs did not finish",
		                            partial, own->run_count));
	if (concurrent)
		add_word(&lines, "CONCURRENT: another osgauge run overlapped");
	return lines;
}

/* How far from their median the middle four fifths of the numbers lie; -1 if too few. */
static double wander(double *numbers, size_t count)
{
	if (count < 3)
		return -1;
	sort_numbers(numbers, count);
	const double median = sorted_median(numbers, count);

	return fmax(sorted_quantile(numbers, count, 0.9) / median - 1,
	            1 - sorted_quantile(numbers, count, 0.1) / median);
}

/* Of the control that wandered most. */
static double control_wander(const struct results *results, uint32_t config)
{
	const struct config *own = &results->configs[config];
	double worst = -1;

	for (const uint32_t *m = own->metrics; m < own->metrics + own->metric_count;
	     m++) {
		if (results->metrics[*m].role != ROLE_CONTROL)
			continue;
		const struct series series =
		    results_series_by(results, *m, config, WHOLE_SPAN);
		double *numbers = allocate(series.count, sizeof *numbers);

		for (size_t i = 0; i < series.count; i++)
			numbers[i] = series.values[i].number;
		worst = fmax(worst, wander(numbers, series.count));
		free(numbers);
	}
	return worst;
}

/* Of very many pulses, every so many will do. */
static double pulse_wander(const struct results *results, uint32_t config)
{
	const struct config *own = &results->configs[config];
	const size_t stride =
	    1 + results->value_count / results->config_count / PULSES_KEPT;
	double *pulses = NULL;
	size_t count = 0, seen = 0;

	for (const uint32_t *m = own->metrics; m < own->metrics + own->metric_count;
	     m++) {
		const struct series series =
		    results_series_by(results, *m, config, WHOLE_SPAN);

		for (size_t i = 0; i < series.count; i++)
			if (series.values[i].pulse > 0 && seen++ % stride == 0)
				*PUSH(pulses, count) = series.values[i].pulse;
	}
	const double result = wander(pulses, count);

	free(pulses);
	return result;
}

/* Whether the machine's unsteadiness reaches any row that is shown. */
static bool shows_whole_spans(const struct results *results, struct header_style style)
{
	for (uint32_t i = 0; i < results->order_count; i++) {
		const struct metric *metric = &results->metrics[results->order[i]];

		if (metric->basis == WHOLE_SPAN &&
		    (style.details || metric->role == ROLE_HEADLINE))
			return true;
	}
	return false;
}

static void print_steadiness(const struct results *results, uint32_t config,
                             struct header_style style, const char *indent)
{
	const double controls = control_wander(results, config);
	const double pulse = pulse_wander(results, config), worst = fmax(controls, pulse);

	if (controls >= 0)
		mail_line(4, "%sThe machine was %s: controls within %s%s", indent,
		          worst <= STEADY_SPREAD              ? "steady"
		          : worst <= UNSTEADY_SPREAD          ? "fairly steady"
		          : shows_whole_spans(results, style) ? "UNSTEADY"
		                                              : "unsteady",
		          percent_text(controls).s,
		          pulse >= 0
		              ? kept(", CPU speed within %s", percent_text(pulse).s)
		              : "");
	else if (results->config_count == 1 || config_env(results, config, "version"))
		mail_line(4, "%sThe machine's steadiness is unknown: too few controls",
		          indent);
}

/* The line on all figures gives the clock, unless this one's was another. */
static void print_clock(const struct results *results, uint32_t index, const char *indent)
{
	const struct config *config = &results->configs[index];
	const struct short_text own = clock_text(config->mhz);

	if (config->mhz == 0)
		return;
	if (strcmp(own.s, clock_text(config->shown_mhz).s) != 0)
		mail_line(4,
		          "%sIt ran at %s; its undisturbed figures are converted to %s",
		          indent, own.s, clock_text(config->shown_mhz).s);
	else if (!has_one_clock(results))
		mail_line(4, "%sIt ran at %s", indent, own.s);
}

/* The most values that one run has of a row: those that need more rounds get them. */
static uint32_t most_rounds(const struct results *results, uint32_t config)
{
	const struct config *own = &results->configs[config];
	uint32_t most = 0;

	for (const uint32_t *m = own->metrics; m < own->metrics + own->metric_count;
	     m++) {
		const struct series series =
		    results_series_by(results, *m, config, WHOLE_SPAN);

		for (size_t i = 0, start = 0;
		     results->metrics[*m].role != ROLE_CONTROL && i < series.count; i++) {
			if (series.values[i].run != series.values[start].run)
				start = i;
			most = (uint32_t)max_u64(most, i + 1 - start);
		}
	}
	return most;
}

const char *runs_text(const struct results *results, uint32_t config)
{
	const uint32_t runs = results->configs[config].run_count;
	const char *planned = config_env(results, config, "rounds");
	const char *profile = agreed(results, config, "profile");
	const char *date = config_env(results, config, "date");
	const uint32_t rounds = planned ? most_rounds(results, config) : 0;
	char text[100] = "";

	append(text, sizeof text, "%u run%s", runs, plural(runs));
	if (rounds)
		append(text, sizeof text, " of %s%u %s%s",
		       rounds == strtoul(planned, NULL, 10) ? "" : "up to ", rounds,
		       config_env(results, config, "accel") ? "boot" : "round",
		       plural(rounds));
	if (profile && *profile && strcmp(profile, "default") != 0)
		append(text, sizeof text, " (%.10s)", profile);
	if (date)
		append(text, sizeof text, ", %.10s", date);
	return kept("%s", text);
}

const char *config_head(const struct results *results, uint32_t config, bool numbered)
{
	return numbered ? kept("[%u]", config + 1) : results->configs[config].name;
}

bool labels_fit(const struct results *results, size_t widest)
{
	for (uint32_t i = 0; i < results->config_count; i++) {
		const char *name = results->configs[i].name;

		for (size_t at = 0; name[at]; at++)
			if (at == widest || name[at] & 0x80)
				return false;
	}
	return true;
}

static void print_title(const struct results *results, bool ends_only)
{
	const char *version = config_env(results, 0, "version");

	for (uint32_t i = 1; i < results->config_count; i++)
		if (config_env(results, i, "version") != version)
			version = NULL;
	mail_line(4, "osgauge%s%.30s: %s", version ? " " : "", version ? version : "",
	          results->config_count == 1
	              ? kept("%s, %s", results->configs->name, runs_text(results, 0))
	              : kept("%u configurations%s", results->config_count,
	                     ends_only ? ", of which the first and last:" : ""));
}

void print_header(const struct results *results, struct header_style style)
{
	const unsigned shared = shared_phrases(results);
	const bool several = results->config_count > 1;
	const char *indent = several ? "  " : "";
	char basis[BASIS_TEXT_SIZE];

	print_title(results, style.ends_only);
	print_topics(results, 0, shared);
	for (uint32_t i = 0; i < results->config_count; i++) {
		if (style.ends_only && i && i + 1 < results->config_count &&
		    !config_env(results, i, "note"))
			continue;
		if (several)
			mail_line(4, "%s%s, %s",
			          style.numbered ? kept("[%u] ", i + 1) : "",
			          results->configs[i].name, runs_text(results, i));
		print_topics(results, i, ~shared);
		print_changed_probes(results, 0, i, NULL);
		const struct words caveats = caveats_of(results, i);

		for (size_t k = 0; k < caveats.count; k++)
			mail_line(4, "%s%s", indent, caveats.at[k]);
		print_warnings(results, i, indent, SUMMARY_WARNINGS);
		if (!is_all_counted(results))
			print_steadiness(results, i, style, indent);
		if (!style.whole_spans && has_undisturbed_rows(results))
			print_clock(results, i, indent);
	}
	describe_basis(results, basis);
	if (*basis && !style.whole_spans)
		mail_line(4, "%s", basis);
	print_figures_caveat(results);
}
