/* "What else differs" between two configurations, likeliest cause first. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report/counts.h"
#include "report/environment/environment.h"
#include "report/environment/facts.h"
#include "report/mail.h"

enum { MOST_EXPLAINED = 8, MOST_NAMED = 8, MOST_OPTIONS = 200, TEXT = 100 };

/* What always varies, what is being compared, and what other keys say better. */
static const char ignored[] =
    "label note date boot rounds only skip release kernel probes probe_version.* "
    "calm_level.* limit load* running* stolen* concurrent mitigations config_cut "
    "kconfig.*";
static const char not_set[] = "not set";

struct difference {
	char key[TEXT], before[TEXT], after[TEXT];
	const struct cause *cause;
};

struct survey {
	const struct results *results;
	const struct config *sides[2];
	bool guests;
	struct difference *found;
	size_t count;
	struct dictionary unrecorded[2]; /* what only the other side tells */
};

/* Long values are shown from the word where they part. */
static void add(struct survey *survey, const char *key, const char *before,
                const char *after)
{
	struct difference *entry = PUSH(survey->found, survey->count);
	size_t shared = 0;

	if (strlen(before) > 48 || strlen(after) > 48)
		for (size_t i = 0; before[i] && before[i] == after[i]; i++)
			if (before[i] == ' ' || before[i] == ',')
				shared = i + 1;
	const char *cut = shared ? "..." : "";

	append(entry->key, TEXT, "%s", key);
	append(entry->before, TEXT, "%s%.48s%s", cut, before + shared,
	       strlen(before + shared) > 48 ? "..." : "");
	append(entry->after, TEXT, "%s%.48s%s", cut, after + shared,
	       strlen(after + shared) > 48 ? "..." : "");
	entry->cause =
	    cause_of(survey->guests && matches_any(key, SEEN_BY_KERNEL) ? "" : key);
}

/* Linux 6.9 put MITIGATION_ before the names of such options. */
static const char *by_other_name(const struct run *run, const char *key)
{
	char other[TEXT] = "";

	if (starts_with(key, "config.MITIGATION_"))
		append(other, TEXT, "config.%s", strchr(key, '_') + 1);
	else if (starts_with(key, "config."))
		append(other, TEXT, "config.MITIGATION_%s", strchr(key, '.') + 1);
	return *other ? run_env(run, other) : NULL;
}

/* Where a whole family was recorded, a missing key has a meaning. Else NULL. */
static const char *meaning(const struct run *run, const char *key)
{
	const char *text = run_env(run, key);

	if (text || (text = by_other_name(run, key)))
		return text;
	if (starts_with(key, "config.") && run_env(run, "config_sum") &&
	    (!run_env(run, "config_cut") || !strstr(key, "DEBUG") ||
	     cause_of(key)->distorts))
		return "n";
	if (starts_with(key, "mitigation.") && run_env(run, "mitigations"))
		return "none listed";
	return NULL;
}

/* What all of a side's runs that know the fact say. */
static const char *side_value(const struct survey *survey, int side, const char *key)
{
	const struct config *config = survey->sides[side];
	const char *first = NULL;

	for (uint32_t i = 0; i < config->run_count; i++) {
		const char *text = meaning(&survey->results->runs[config->runs[i]], key);

		if (!first)
			first = text;
		else if (text && !same_fact(key, first, text))
			return "varies by run";
	}
	return first;
}

/* Adds the boot options' names to names, and returns the value of `wanted`. */
static const char *scan_options(const char *line, struct dictionary *names,
                                const char *wanted, char value[TEXT])
{
	const char *result = not_set;

	for (int n = 0; *line && n < MOST_OPTIONS; n++) {
		const size_t length = strcspn(line, " "), name = strcspn(line, " =");
		char key[TEXT] = "";

		append(key, TEXT, "cmdline.%.*s", (int)name, line);
		dictionary_add(names, key);
		if (!strcmp(key, wanted)) {
			/* Options like console= may be repeated, and all count. */
			append(value, TEXT, "%s%.*s", *value ? "," : "",
			       name + 1 < length ? (int)(length - name - 1) : 3,
			       name + 1 < length ? line + name + 1 : "set");
			result = value;
		}
		line += length + strspn(line + length, " ");
	}
	return result;
}

static void compare_options(struct survey *survey, const char *before, const char *after)
{
	struct dictionary names = {0};
	const size_t known = survey->count;

	dictionary_add(&names, "");
	for (uint32_t i = 0; i < names.count; i++) {
		char values[2][TEXT] = {"", ""};
		const char *key = names.words[i];
		const char *was = scan_options(before, &names, key, values[0]);
		const char *now = scan_options(after, &names, key, values[1]);

		if (strcmp(was, now) != 0)
			add(survey, key, was, now);
	}
	if (survey->count == known)
		add(survey, "cmdline", before, after);
	dictionary_free(&names);
}

static void note_unrecorded(struct survey *survey, int side, const char *key)
{
	char family[TEXT] = "";

	if (!starts_with(key, "config"))
		append(family, TEXT, "%.*s", (int)strcspn(key, "."), key);
	else if (side_value(survey, side, "config_sum"))
		append(family, TEXT, "some debug options");
	else
		append(family, TEXT, "kernel configuration");
	dictionary_add(&survey->unrecorded[side], family);
}

static void compare_key(struct survey *survey, const char *key)
{
	const char *before = side_value(survey, 0, key);
	const char *after = side_value(survey, 1, key);

	if (same_fact(key, before, after))
		return;
	if (before && after && !strcmp(key, "cmdline")) {
		compare_options(survey, before, after);
	} else if (before && after) {
		add(survey, key, before, after);
	} else {
		note_unrecorded(survey, before != NULL, key);
	}
}

/* A disturbance always varies, so it counts only if just one side had it. */
static void compare_disturbance(struct survey *survey, const char *key, const char *sign,
                                double (*amount)(const struct run *), const char *unit)
{
	struct short_text texts[2] = {{"low"}, {"low"}};
	double worst[2] = {0, 0};

	for (int side = 0; side < 2; side++) {
		const struct config *config = survey->sides[side];

		if (!side_value(survey, side, sign))
			return;
		for (uint32_t i = 0; i < config->run_count; i++)
			worst[side] = fmax(
			    worst[side], amount(&survey->results->runs[config->runs[i]]));
		if (worst[side] > 0)
			snprintf(texts[side].s, sizeof texts[side].s, "%.0f%s",
			         worst[side], unit);
	}
	if ((worst[0] > 0) != (worst[1] > 0))
		add(survey, key, texts[0].s, texts[1].s);
}

static int by_likelihood(const void *left, const void *right)
{
	const struct difference *a = left, *b = right;

	if (a->cause != b->cause)
		return a->cause < b->cause ? -1 : 1;
	return strcmp(a->key, b->key);
}

/* The name that a kernel engineer knows it by. */
static void append_name(char *text, size_t size, const char *key)
{
	if (starts_with(key, "config."))
		append(text, size, "CONFIG_%s", strchr(key, '.') + 1);
	else if (starts_with(key, "cmdline."))
		append(text, size, "boot %s", strchr(key, '.') + 1);
	else
		append(text, size, "%s",
		       starts_with(key, "sysctl.") ? strchr(key, '.') + 1 : key);
}

static void print_difference(const struct difference *entry)
{
	const char *why = entry->cause->why;
	char name[TEXT] = "", line[4 * TEXT] = "";

	append_name(name, sizeof name, entry->key);
	append(line, sizeof line, "  %-21s  %s -> %s", name, entry->before, entry->after);
	if (mail_width(line) + 3 + mail_width(why) <= MAIL_WIDTH || !*why) {
		mail_line(6, "%s   %s", line, why);
	} else {
		mail_line(6, "%s", line);
		mail_line(6, "%25s%s", "", why);
	}
}

/* One line for each cause first, so that a debug option's retinue hides no other. */
static void print_found(const struct survey *survey)
{
	char rest[MOST_NAMED * (TEXT + 16)] = "";
	size_t causes = 0, left = 0;

	for (size_t i = 0; i < survey->count; i++)
		causes += !i || survey->found[i].cause != survey->found[i - 1].cause;
	size_t spare = causes < MOST_EXPLAINED ? MOST_EXPLAINED - causes : 0;

	for (size_t i = 0; i < survey->count; i++) {
		const struct difference *entry = &survey->found[i];
		const bool leads = !i || entry->cause != entry[-1].cause;

		if (i - left < MOST_EXPLAINED && (leads || spare)) {
			spare -= !leads;
			print_difference(entry);
		} else if (left++ < MOST_NAMED) {
			append(rest, sizeof rest, ", ");
			append_name(rest, sizeof rest, entry->key);
		}
	}
	if (left)
		mail_line(4, "  and %zu more: %s%s", left, rest + 2,
		          left > MOST_NAMED ? ", ..." : "");
}

static void print_unrecorded(const struct survey *survey, int side)
{
	const struct dictionary *keys = &survey->unrecorded[side];
	char list[MOST_NAMED * (TEXT + 2)] = "";

	for (uint32_t i = 0; i < keys->count && i < MOST_NAMED; i++)
		append(list, sizeof list, ", %s", keys->words[i]);
	if (*list)
		mail_line(4, "  not recorded for %s: %s%s", survey->sides[side]->name,
		          list + 2, keys->count > MOST_NAMED ? ", ..." : "");
}

/* The checksum comes last: it is news only if no recorded option explains it. */
static bool compare_keys(struct survey *survey)
{
	struct dictionary keys = {0};
	bool explained = false;

	for (int side = 0; side < 2; side++)
		for (uint32_t i = 0; i < survey->sides[side]->run_count; i++) {
			const struct run *run =
			    &survey->results->runs[survey->sides[side]->runs[i]];

			for (uint32_t k = 0; k < run->env_count; k++)
				dictionary_add(&keys, run->env[k].key);
		}
	bool any = dictionary_find(&keys, "config_sum") != NOT_FOUND;

	for (uint32_t i = 0; i < keys.count; i++)
		if (!matches_any(keys.words[i], ignored) &&
		    strcmp(keys.words[i], "config_sum") != 0) {
			compare_key(survey, keys.words[i]);
			any = true;
		}
	for (size_t i = 0; i < survey->count; i++)
		explained |= starts_with(survey->found[i].key, "config.");
	if (!explained)
		compare_key(survey, "config_sum");
	dictionary_free(&keys);
	return any;
}

void print_differences(const struct results *results, uint32_t base, uint32_t next)
{
	struct survey survey = {
	    .results = results,
	    .guests = are_guests(results, base, next),
	    .sides = {&results->configs[base], &results->configs[next]}};

	if (!compare_keys(&survey))
		return;
	if (!is_all_counted(results)) {
		compare_disturbance(&survey, "competing_tasks", "load", competing_tasks,
		                    "");
		compare_disturbance(&survey, "stolen_time", "stolen", stolen_percent,
		                    "%");
	}
	mail_gap();
	mail_line(0, "What else differs");
	if (survey.count) {
		qsort(survey.found, survey.count, sizeof *survey.found, by_likelihood);
		print_found(&survey);
	} else {
		mail_line(2, "  nothing that both sides recorded");
	}
	for (int side = 0; side < 2; side++) {
		print_unrecorded(&survey, side);
		dictionary_free(&survey.unrecorded[side]);
	}
	free(survey.found);
}
