#include "report/systems.h"

#include <stdlib.h>
#include <string.h>

#include "report/environment/environment.h"
#include "report/mail.h"

/* Each topic is a line. "tuning" is no key, but sums up several. */
static const struct phrase {
	const char *topic, *key, *before, *after;
} phrases[] = {
    {"system", "os", ", ", ""},
    {"system", "release", " ", ""},
    {"system", "machine", " ", ""},
    {"system", "virtual", ", virtual: ", ""},
    {"machine", "cpu", ", ", ""},
    {"machine", "cpus", ", ", " CPUs"},
    {"machine", "memory", ", ", " MiB"},
    {"machine", "caches", ", caches ", ""},
    {"cores", "core_kind", ", ", ""},
    {"build", "compiler", ", ", ""},
    {"build", "flags", " ", ""},
    {"build", "libc", ", ", ""},
    {"build", "backend", ", ", " back end"},
    {"guest", "qemu", ", QEMU ", ""},
    {"guest", "accel", ", ACCEL=", ""},
    {"guest", "counting", ", by ", ""},
    {"scratch", "filesystem", ", ", ""},
    {"cases", "only", ", only ", ""},
    {"cases", "skip", ", all but ", ""},
    {"kernel", "tuning", ", ", ""},
};

static const char *phrase_text(const struct results *results, uint32_t config,
                               const struct phrase *phrase)
{
	const struct run *run = &results->runs[*results->configs[config].runs];
	const char *key = phrase->key;
	const char *text = strcmp(key, "tuning") ? run_env(run, key) : tuning_text(run);

	/* Only the portable back end is worth a mention. */
	if (!text || !*text || (!strcmp(key, "backend") && strcmp(text, "posix") != 0))
		return "";
	return kept("%s%s%s", phrase->before, text,
	            !strcmp(key, "cpus") && !strcmp(text, "1") ? " CPU" : phrase->after);
}

struct fact_sets sort_facts(const struct results *results, const char *left_out)
{
	struct fact_sets sets = {0};

	for (size_t i = 0; i < COUNT(phrases); i++) {
		const char *first = phrase_text(results, 0, &phrases[i]);
		bool shared = true;

		for (uint32_t c = 1; shared && c < results->config_count; c++)
			shared = !strcmp(first, phrase_text(results, c, &phrases[i]));
		if (!matches_any(phrases[i].key, left_out))
			*(shared ? &sets.shared : &sets.own) |= 1U << i;
	}
	return sets;
}

const char *facts_text(const struct results *results, uint32_t config, unsigned wanted,
                       const char *topics)
{
	const char *line = "";

	for (size_t i = 0; i < COUNT(phrases); i++)
		if (wanted >> i & 1 && matches_any(phrases[i].topic, topics))
			line =
			    kept("%s%s", line, phrase_text(results, config, &phrases[i]));
	return line + strspn(line, ", ");
}

void print_facts(const struct results *results, uint32_t config, unsigned wanted)
{
	for (size_t i = 0; i < COUNT(phrases); i++) {
		const char *topic = phrases[i].topic;
		const char *line = facts_text(results, config, wanted, topic);

		if (*line && (!i || strcmp(topic, phrases[i - 1].topic) != 0))
			mail_line(LIST_HANG, "  %-*s%s", LIST_HANG - 2, topic, line);
	}
}

/* Equal texts of the results are one pointer. */
static bool varies(const struct results *results, uint32_t config, const char *key)
{
	const struct config *own = &results->configs[config];

	for (uint32_t i = 1; i < own->run_count; i++)
		if (run_env(&results->runs[own->runs[i]], key) !=
		    config_env(results, config, key))
			return true;
	return false;
}

struct words caveats_of(const struct results *results, uint32_t config,
                        size_t most_warnings)
{
	static const char *const keys[] = {"cpu",      "kernel",     "qemu",
	                                   "compiler", "flags",      "libc",
	                                   "cpus",     "filesystem", "backend"};
	const struct config *own = &results->configs[config];
	const char *unknown = config_env(results, config, "unknown_options");
	struct words lines = {0}, mixed = {0};
	uint32_t partial = 0;

	if (unknown)
		add_text(&lines, "UNKNOWN BOOT OPTION: the kernel did not know %.200s",
		         unknown);
	for (uint32_t i = 0; i < own->run_count; i++) {
		const struct run *run = &results->runs[own->runs[i]];

		partial += run->partial;
		if (run_env(run, "note"))
			add_once(&lines, kept("NOTE: %s", run_env(run, "note")));
		if (env_matching(run, "concurrent", "yes") && !is_counted(run))
			add_once(&lines, "CONCURRENT: another osgauge run overlapped");
		if (run->label != results->runs[*own->runs].label)
			add_once(&mixed, "label");
	}
	for (size_t k = 0; k < COUNT(keys); k++)
		if (varies(results, config, keys[k]))
			add_word(&mixed, keys[k]);
	if (own->apart)
		add_text(&lines, "NOTE: kept apart from \"%s\", as they differ in %s",
		         results->configs[own->namesake].name, own->apart);
	if (mixed.count)
		add_text(&lines, "MIXED: its runs differ in %s",
		         join_words(&mixed, ", "));
	if (partial)
		add_word(&lines, own->run_count == 1
		                     ? "PARTIAL: the run did not finish"
		                     : kept("PARTIAL: %u of %u runs did not finish",
		                            partial, own->run_count));
	add_words(&lines, warnings_of(results, config, most_warnings).at);
	return lines;
}

/* The most values that one run has of a row: those that need more rounds get them. */
static uint64_t most_rounds(const struct results *results, uint32_t config)
{
	const struct config *own = &results->configs[config];
	uint64_t most = 0;

	for (uint32_t m = 0; m < own->metric_count; m++) {
		const struct series series =
		    results_series_by(results, own->metrics[m], config, WHOLE_SPAN);

		for (size_t i = 0, start = 0; i < series.count; i++) {
			if (series.values[i].run != series.values[start].run)
				start = i;
			if (results->metrics[own->metrics[m]].role != ROLE_CONTROL)
				most = max_u64(most, i + 1 - start);
		}
	}
	return most;
}

const char *runs_text(const struct results *results, uint32_t config)
{
	const uint32_t runs = results->configs[config].run_count;
	const char *planned = config_env(results, config, "rounds"),
	           *profile = config_env(results, config, "profile"),
	           *date = config_env(results, config, "date"),
	           *text = kept("%u run%s", runs, plural(runs));
	const size_t rounds = planned ? most_rounds(results, config) : 0;
	const bool boots = config_env(results, config, "accel") &&
	                   !config_env(results, config, "counting");

	if (rounds)
		text = kept(
		    "%s of %s%zu %s%s", text,
		    rounds == 1 || rounds == strtoul(planned, NULL, 10) ? "" : "up to ",
		    rounds, boots ? "boot" : "round", plural(rounds));
	if (profile && matches_any(profile, "quick full") &&
	    !varies(results, config, "profile"))
		text = kept("%s (%s)", text, profile);
	return date ? kept("%s, %.10s", text, date) : text;
}

const char *in_sides(const struct results *results, const struct words *heads,
                     size_t most)
{
	return heads->count == results->config_count
	           ? ""
	           : kept(" in %s", list_text(heads, most));
}

const char **heads_of(const struct results *results, size_t widest, const char *banned)
{
	const char **heads = lasting(results->config_count, sizeof *heads);
	bool fit = true;

	for (uint32_t i = 0; i < results->config_count; i++) {
		heads[i] = results->configs[i].name;
		fit &=
		    *heads[i] && strlen(heads[i]) <= widest && !strpbrk(heads[i], banned);
		for (const char *at = heads[i]; *at; at++)
			fit &= !(*at & 0x80);
	}
	for (uint32_t i = 0;
	     !fit && results->config_count > 1 && i < results->config_count; i++)
		heads[i] = kept("[%u]", i + 1);
	return heads;
}
