#include "report/systems.h"

#include <stdlib.h>
#include <string.h>

#include "report/environment/environment.h"
#include "report/mail.h"

#define TOPIC_WIDTH 9

/* Each topic is a line. The kernel's has no one key. */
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
    {"kernel", NULL, ", ", ""},
};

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

unsigned shared_facts(const struct results *results)
{
	unsigned shared = (1U << COUNT(phrases)) - 1;

	for (size_t i = 0; i < COUNT(phrases); i++) {
		const char *first = phrase_text(results, 0, &phrases[i]);

		for (uint32_t c = 1; c < results->config_count && shared >> i & 1; c++)
			if (strcmp(first, phrase_text(results, c, &phrases[i])) != 0)
				shared &= ~(1U << i);
	}
	return shared;
}

const char *facts_text(const struct results *results, uint32_t config, unsigned wanted,
                       const char *topic)
{
	char line[1024] = "";

	for (size_t i = 0; i < COUNT(phrases); i++)
		if (wanted >> i & 1 && (!topic || !strcmp(phrases[i].topic, topic)))
			append(line, sizeof line, "%s",
			       phrase_text(results, config, &phrases[i]));
	return kept("%s", line + strspn(line, ", "));
}

void print_facts(const struct results *results, uint32_t config, unsigned wanted)
{
	for (size_t i = 0; i < COUNT(phrases); i++) {
		const char *topic = phrases[i].topic;

		if (i && !strcmp(topic, phrases[i - 1].topic))
			continue;
		const char *line = facts_text(results, config, wanted, topic);

		if (*line)
			mail_line(2 + TOPIC_WIDTH, "  %-*s%s", TOPIC_WIDTH, topic, line);
	}
}

unsigned facts_named(const char *keys)
{
	unsigned found = 0;

	for (size_t i = 0; i < COUNT(phrases); i++)
		found |= (unsigned)(phrases[i].key && matches_any(phrases[i].key, keys))
		         << i;
	return found;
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

struct words caveats_of(const struct results *results, uint32_t config,
                        size_t most_warnings)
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
		concurrent |= run_env(run, "concurrent") &&
		              !strcmp(run_env(run, "concurrent"), "yes") &&
		              !is_counted(run);
		labels |= run->label != run_of(results, config, 0)->label;
		if (note)
			add_once(&lines, kept("NOTE: %s", note));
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
	add_words(&lines, warnings_of(results, config, most_warnings).at);
	return lines;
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
		       rounds == 1 || rounds == strtoul(planned, NULL, 10) ? ""
		                                                           : "up to ",
		       rounds,
		       config_env(results, config, "accel") &&
		               !config_env(results, config, "counting")
		           ? "boot"
		           : "round",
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
