/* What else differs between two configurations, likeliest cause first. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/environment/environment.h"
#include "report/environment/facts.h"
#include "report/mail.h"
#include "report/remarks.h"

enum { LONGEST_VALUE = 48, LONGEST_KEY = 256 };

/* What always varies, what is being compared, and what other keys say better. */
static const char ignored[] =
    "id pair command wrapper label note date boot rounds only skip release kernel "
    "probe_version.* calm_level.* limit load* running* stolen* concurrent mitigations "
    "unknown_options config_cut config.* kconfig.* mitigation.*";

/* Guests are given like hardware, so these facts differ only by their kernels' doing. */
static const char seen_by_kernel[] = "cpus caches memory virtual";

static const char varies[] = "varies by run";

struct difference {
	const char *key, *before, *after;
	const struct cause *cause;
};

/* Facts that are recorded together, so that a missing one has a meaning. */
struct family {
	struct dictionary keys;
	struct words texts;
};

static void add(struct differences *found, const char *key, const char *before,
                const char *after)
{
	*PUSH(found->at, found->count) =
	    (struct difference){kept("%s", key), before, after, cause_of(key)};
}

/* Boot options like console= may be repeated, and all count. */
static void add_member(struct family *family, const char *key, const char *text)
{
	const uint32_t number = dictionary_add(&family->keys, key);

	if (number >= family->texts.count)
		add_word(&family->texts, text);
	else
		family->texts.at[number] =
		    kept("%.200s,%s", family->texts.at[number], text);
}

/* From words NAME or NAME=VALUE. "4:" before a name stands for so much of the last. */
static void add_options(struct family *family, const char *prefix, const char *line,
                        const char *bare)
{
	const struct words words = split_words(line, " ");
	char key[LONGEST_KEY] = "";

	append(key, sizeof key, "%s", prefix);
	for (size_t i = 0; i < words.count; i++) {
		const char *name = words.at[i], *value = strchr(name, '=');
		const size_t digits = strspn(name, "0123456789");
		const bool shortened = digits && digits < 4 && name[digits] == ':';
		const size_t shared =
		    strlen(prefix) + (shortened ? strtoul(name, NULL, 10) : 0);

		key[min_u64(shared, strlen(key))] = 0;
		name += shortened ? digits + 1 : 0;
		append(key, sizeof key, "%.*s", (int)strcspn(name, "="), name);
		add_member(family, key, value && value[1] ? value + 1 : bare);
	}
}

static struct family family_of(const struct run *run, const char *prefix)
{
	struct family family = {0};

	for (uint32_t i = 0; i < run->env_count; i++) {
		const struct fact *fact = &run->env[i];

		if (!starts_with(fact->key, prefix))
			continue;
		if (!strcmp(prefix, "kconfig."))
			add_options(&family, "config.", fact->text, "y");
		else if (!strcmp(prefix, "cmdline"))
			add_options(&family, "cmdline.", fact->text, "set");
		else
			add_member(&family, fact->key, fact->text);
	}
	return family;
}

/* Linux 6.9 put MITIGATION_ before the names of such options. */
static const char *member(const struct family *family, const char *key)
{
	uint32_t number = dictionary_find(&family->keys, key);

	if (number == NOT_FOUND && starts_with(key, "config."))
		number = dictionary_find(
		    &family->keys,
		    starts_with(key, "config.MITIGATION_")
		        ? kept("config.%s", strchr(key, '_') + 1)
		        : kept("config.MITIGATION_%s", strchr(key, '.') + 1));
	return number < family->texts.count ? family->texts.at[number] : NULL;
}

/* Where only the likely options are recorded, minor debug options may be left out. */
static bool may_be_cut(const struct run *run, const char *prefix, const char *key)
{
	return !strcmp(prefix, "config.") && run_env(run, "config_cut") &&
	       strstr(key, "DEBUG") && !cause_of(key)->distorts;
}

/* Returns how many differences it adds. */
static size_t compare_family(struct differences *found, const struct run *const runs[2],
                             const char *prefix, const char *absent)
{
	struct family sides[2] = {family_of(runs[0], prefix), family_of(runs[1], prefix)};
	const size_t known = found->count;

	for (int side = 0; side < 2; side++)
		for (uint32_t i = 0; i < sides[side].texts.count; i++) {
			const char *key = sides[side].keys.words[i],
			           *own = sides[side].texts.at[i];
			const char *other = member(&sides[!side], key);

			if (other ? side : may_be_cut(runs[!side], prefix, key))
				continue;
			other = other ? other : absent;
			if (strcmp(own, other) != 0)
				add(found, key, side ? other : own, side ? own : other);
		}
	dictionary_free(&sides[0].keys);
	dictionary_free(&sides[1].keys);
	return found->count - known;
}

/* Equal, apart from the little that memory varies by from boot to boot. */
static bool same_fact(const char *key, const char *a, const char *b)
{
	return !strcmp(a, b) || (!strcmp(key, "memory") &&
	                         fabs(strtod(a, NULL) / strtod(b, NULL) - 1) < 0.02);
}

/* What all of a side's runs that know the fact say. */
static const char *side_value(const struct results *results, uint32_t side,
                              const char *key)
{
	const struct config *config = &results->configs[side];
	const char *first = NULL;

	for (uint32_t i = 0; i < config->run_count; i++) {
		const char *text = run_env(&results->runs[config->runs[i]], key);

		/* Ours have a checksum here, and tell of a change by their own versions.
		 */
		if (text && !strcmp(key, "probes") && !starts_with(text, "lmbench"))
			text = "osgauge";
		if (!first)
			first = text;
		else if (text && !same_fact(key, first, text))
			return varies;
	}
	return first;
}

/* A line of options, or their checksum, is news only if no single option explains it. */
static bool compare_options(struct differences *found, const struct run *const runs[2],
                            const char *key)
{
	if (!strcmp(key, "cmdline"))
		return compare_family(found, runs, "cmdline", "not set");
	if (strcmp(key, "config_sum") != 0)
		return false;
	found->all_options =
	    run_env(runs[0], "kconfig.1") && run_env(runs[1], "kconfig.1");
	found->options =
	    compare_family(found, runs, found->all_options ? "kconfig." : "config.", "n");
	return found->options;
}

static void compare_key(struct differences *found, const struct results *results,
                        const uint32_t sides[2], const struct run *const runs[2],
                        const char *key)
{
	const char *before = side_value(results, sides[0], key);
	const char *after = side_value(results, sides[1], key);

	if (!before || !after) {
		struct words *lacking = &found->unrecorded[before != NULL];
		const char *name =
		    strcmp(key, "config_sum") ? up_to(key, ".") : "kernel configuration";

		add_once(lacking, name);
		return;
	}
	if (same_fact(key, before, after) ||
	    (before != varies && after != varies && compare_options(found, runs, key)))
		return;
	add(found, key, before, after);
	/* A wrapper such as taskset changes the number of CPUs on purpose. */
	if ((is_guest(runs[0]) && is_guest(runs[1]) &&
	     matches_any(key, seen_by_kernel)) ||
	    (run_env(runs[0], "pair") && !strcmp(key, "cpus")))
		found->at[found->count - 1].cause = cause_of("");
}

static int by_likelihood(const void *left, const void *right)
{
	const struct difference *a = left, *b = right;

	if (a->cause != b->cause)
		return a->cause < b->cause ? -1 : 1;
	/* Within a cause, those that it names outright come in its order. */
	const char *named[2] = {strstr(a->cause->patterns, a->key),
	                        strstr(b->cause->patterns, b->key)};

	if (named[0] != named[1])
		return !named[1] || (named[0] && named[0] < named[1]) ? -1 : 1;
	return strcmp(a->key, b->key);
}

struct differences find_differences(const struct results *results, uint32_t base,
                                    uint32_t next)
{
	const uint32_t sides[2] = {base, next};
	const struct run *const runs[2] = {
	    &results->runs[results->configs[base].runs[0]],
	    &results->runs[results->configs[next].runs[0]]};
	struct differences found = {0};
	struct dictionary keys = {0};

	for (const struct run *run = results->runs;
	     run < results->runs + results->run_count; run++)
		for (uint32_t k = 0;
		     (run->config == base || run->config == next) && k < run->env_count;
		     k++)
			dictionary_add(&keys, run->env[k].key);
	for (uint32_t i = 0; i < keys.count; i++)
		if (!matches_any(keys.words[i], ignored))
			compare_key(&found, results, sides, runs, keys.words[i]);
	if (run_env(runs[0], "mitigations") && run_env(runs[1], "mitigations"))
		compare_family(&found, runs, "mitigation.", "none listed");
	if (found.count)
		qsort(found.at, found.count, sizeof *found.at, by_likelihood);
	dictionary_free(&keys);
	return found;
}

static size_t end_of_cause(const struct differences *differences, size_t start)
{
	size_t end = start;

	while (end < differences->count &&
	       differences->at[end].cause == differences->at[start].cause)
		end++;
	return end;
}

void add_mismatches(struct words *lines, const struct differences *differences)
{
	for (size_t start = 0, end; start < differences->count; start = end) {
		const struct cause *cause = differences->at[start].cause;
		struct words keys = {0};

		end = end_of_cause(differences, start);
		for (size_t i = start; cause->alarm && i < end; i++)
			add_word(&keys, differences->at[i].key);
		if (keys.count)
			add_word(lines, kept("%s (%s): %s", cause->alarm,
			                     join_words(&keys, ", "), cause->why));
	}
}

static const char *value_text(const char *value, size_t start)
{
	return kept("%s%.*s%s", start ? "..." : "", LONGEST_VALUE, value + start,
	            strlen(value + start) > LONGEST_VALUE ? "..." : "");
}

/* By the name that a kernel engineer knows. Long values begin where they part. */
static const char *difference_text(const struct difference *difference)
{
	const char *key = difference->key, *before = difference->before,
	           *after = difference->after;
	const char *prefix = starts_with(key, "cmdline.") ? "boot " : "";
	size_t shared = 0;

	if (strlen(before) > LONGEST_VALUE || strlen(after) > LONGEST_VALUE)
		for (size_t i = 0; before[i] && before[i] == after[i]; i++)
			if (before[i] == ' ' || before[i] == ',')
				shared = i + 1;
	return kept("%s%.80s %s -> %s", prefix,
	            matches_any(key, "cmdline.* config.* sysctl.*") ? strchr(key, '.') + 1
	                                                            : key,
	            value_text(before, shared), value_text(after, shared));
}

static void print_cause(const struct difference *first, size_t count, bool all)
{
	const char *why = first->cause->why;
	struct words texts = {0};

	for (size_t i = 0; i < count; i++)
		add_word(&texts, difference_text(&first[i]));
	if (all)
		mail_line(4, "  %s:", why);
	else
		mail_line(6, "  %s: %s",
		          fitted_list(&texts, MAIL_WIDTH - 4 - mail_width(why)), why);
	for (size_t i = 0; all && i < count; i++)
		mail_line(8, "    %s", texts.at[i]);
}

void print_differences(const struct differences *differences, const char *where,
                       size_t most_causes)
{
	const bool all = most_causes == SIZE_MAX;
	const size_t options = differences->options;
	size_t start = 0;

	if (options)
		mail_line(4, "Configuration%s: %s%zu option%s%s", where,
		          differences->all_options ? "" : "at least ", options,
		          options == 1 ? " differs" : "s differ",
		          all ? "" : "; --all lists them");
	else if (differences->count && most_causes)
		mail_line(4, "What else differs%s:", where);
	for (size_t end; start < differences->count && most_causes--; start = end) {
		end = end_of_cause(differences, start);
		print_cause(differences->at + start, end - start, all);
	}
	for (int side = 0; all && side < 2; side++)
		if (differences->unrecorded[side].count)
			mail_line(4, "Not recorded for the %s side%s: %s",
			          side ? "new" : "base", where,
			          join_words(&differences->unrecorded[side], ", "));
}
