/* What else differs between two configurations, likeliest cause first. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/environment/environment.h"
#include "report/mail.h"

enum { LONGEST_VALUE = 48, LONGEST_KEY = 256 };

/* What always varies, what is being compared, and what other keys say better. */
static const char ignored[] =
    "id pair command wrapper label note date boot rounds only skip release kernel "
    "probe_version.* calm_level.* limit load* running* stolen* concurrent mitigations "
    "unknown_options config_cut kconfig.*";

/* Facts that are recorded together: given the whole, a missing one has a meaning. */
static const struct family {
	const char *prefix, *whole, *absent;
} families[] = {{"config.", "config_sum", "n"},
                {"cmdline.", "cmdline", "not set"},
                {"mitigation.", "mitigations", "none listed"}};

struct difference {
	const char *key, *text;
	const struct cause *cause;
};

struct search {
	const struct run *runs[2];  /* each side's first */
	struct dictionary facts[2]; /* the values of each key */
	struct words unrecorded[2];
	struct difference *found;
	size_t count, members[COUNT(families)];
};

/* From words NAME or NAME=VALUE. "4:" before a name stands for so much of the last. */
static void add_options(struct dictionary *facts, const char *prefix, const char *line,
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
		/* Boot options like console= may be repeated, and all count. */
		add_word(words_under(facts, key), value && value[1] ? value + 1 : bare);
	}
}

/* Equal, apart from the little that memory varies by from boot to boot. */
static bool is_same(const char *key, const char *a, const char *b)
{
	/* Ours have a checksum here, and tell of a change by their own versions. */
	if (!strcmp(key, "probes") && !starts_with(a, "lmbench"))
		return !starts_with(b, "lmbench");
	return !strcmp(a, b) || (!strcmp(key, "memory") &&
	                         fabs(strtod(a, NULL) / strtod(b, NULL) - 1) < 0.02);
}

/* The kernel's options are from its whole configuration, or else the likely few. */
static struct dictionary facts_of(const struct results *results,
                                  const struct config *config, bool all_options)
{
	struct dictionary facts = {0};

	for (uint32_t r = 0; r < config->run_count; r++) {
		const struct run *run = &results->runs[config->runs[r]];

		for (uint32_t i = 0; i < run->env_count; i++) {
			const char *key = run->env[i].key, *text = run->env[i].text;

			if (!r && all_options && starts_with(key, "kconfig."))
				add_options(&facts, "config.", text, "y");
			if (!r && !strcmp(key, "cmdline"))
				add_options(&facts, "cmdline.", text, "set");
			if (matches_any(key, ignored) ||
			    (all_options && starts_with(key, "config.")))
				continue;
			struct words *values = words_under(&facts, key);

			if (!values->count)
				add_word(values, text);
			else if (!is_same(key, *values->at, text))
				*values->at = "varies by run";
		}
	}
	return facts;
}

/* Linux 6.9 put MITIGATION_ before the names of such options. */
static const char *value_in(const struct dictionary *facts, const char *key)
{
	uint32_t number = dictionary_find(facts, key);

	if (number == NOT_FOUND && starts_with(key, "config."))
		number = dictionary_find(
		    facts, starts_with(key, "config.MITIGATION_")
		               ? kept("config.%s", strchr(key, '_') + 1)
		               : kept("config.MITIGATION_%s", strchr(key, '.') + 1));
	if (number == NOT_FOUND || !facts->data)
		return NULL;
	const struct words *values = facts->data[number];

	return values->count == 1 ? *values->at : join_words(values, ",");
}

static const char *value_text(const char *value, size_t start)
{
	return kept("%s%.*s%s", start ? "..." : "", LONGEST_VALUE, value + start,
	            strlen(value + start) > LONGEST_VALUE ? "..." : "");
}

/* By the name that a kernel engineer knows. Long values begin where they part. */
static void add_difference(struct search *search, const char *key, const char *before,
                           const char *after)
{
	/* Guests are given like hardware, and a wrapper may take CPUs away. */
	const bool on_purpose =
	    (is_guest(search->runs[0]) && is_guest(search->runs[1]) &&
	     matches_any(key, "cpus caches memory virtual")) ||
	    (run_env(search->runs[0], "pair") && !strcmp(key, "cpus"));
	size_t shared = 0;

	if (strlen(before) > LONGEST_VALUE || strlen(after) > LONGEST_VALUE)
		for (size_t i = 0; before[i] && before[i] == after[i]; i++)
			if (before[i] == ' ' || before[i] == ',')
				shared = i + 1;
	*PUSH(search->found, search->count) = (struct difference){
	    key,
	    kept("%s%.80s %s -> %s", starts_with(key, "cmdline.") ? "boot " : "",
	         matches_any(key, "cmdline.* config.* sysctl.*") ? strchr(key, '.') + 1
	                                                         : key,
	         value_text(before, shared), value_text(after, shared)),
	    cause_of(on_purpose ? "" : key)};
}

/* Whether the two sides' members of a family can be set against each other. */
static bool can_compare(const struct search *search, const struct family *family,
                        const char *key, const struct run *lacking)
{
	const char *before = run_env(search->runs[0], family->whole),
	           *after = run_env(search->runs[1], family->whole);

	if (family != families)
		return before && after;
	/* Where only the likely options are recorded, minor ones may be left out. */
	return before && after && before != after &&
	       !(lacking && run_env(lacking, "config_cut") && strstr(key, "DEBUG") &&
	         !run_env(lacking, "kconfig.1") && !cause_of(key)->distorts);
}

/* A key that both sides have is taken from the first. */
static void compare_key(struct search *search, int side, const char *key)
{
	const char *own = value_in(&search->facts[side], key),
	           *other = value_in(&search->facts[!side], key);
	size_t f = 0;

	while (f < COUNT(families) && !starts_with(key, families[f].prefix))
		f++;
	if (other && (side || is_same(key, own, other)))
		return;
	if (f < COUNT(families)) {
		if (!can_compare(search, &families[f], key,
		                 other ? NULL : search->runs[!side]))
			return;
		other = other ? other : families[f].absent;
		search->members[f] += !is_same(key, own, other);
	}
	if (!other)
		add_once(&search->unrecorded[!side], strcmp(key, "config_sum")
		                                         ? up_to(key, ".")
		                                         : "kernel configuration");
	else if (!is_same(key, own, other))
		add_difference(search, key, side ? other : own, side ? own : other);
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

static void word_causes(struct differences *said, const struct search *search,
                        size_t most)
{
	for (size_t i = 0, causes = 0; i < search->count;) {
		const struct cause *cause = search->found[i].cause;
		const int room = MAIL_WIDTH - 4 - mail_width(cause->why);
		struct words keys = {0}, texts = {0};

		for (; i < search->count && search->found[i].cause == cause; i++) {
			add_word(&keys, search->found[i].key);
			add_word(&texts, search->found[i].text);
		}
		if (cause->alarm)
			add_text(&said->alarms, "%s (%s): %s", cause->alarm,
			         join_words(&keys, ", "), cause->why);
		if (causes++ < most)
			add_word(&said->lines,
			         most == SIZE_MAX
			             ? kept("  %s:", cause->why)
			             : kept("  %s: %s", fitted_list(&texts, room),
			                    cause->why));
		for (size_t k = 0; most == SIZE_MAX && k < texts.count; k++)
			add_text(&said->lines, "    %s", texts.at[k]);
	}
}

struct differences find_differences(const struct results *results, uint32_t config,
                                    const char *where, size_t most_causes)
{
	const struct config *sides[2] = {results->configs, &results->configs[config]};
	const bool all = most_causes == SIZE_MAX,
	           all_options = config_env(results, 0, "kconfig.1") &&
	                         config_env(results, config, "kconfig.1");
	struct search search = {0};
	struct differences said = {0};

	for (int side = 0; side < 2; side++) {
		search.runs[side] = &results->runs[*sides[side]->runs];
		search.facts[side] = facts_of(results, sides[side], all_options);
	}
	for (int side = 0; side < 2; side++)
		for (uint32_t i = 0; i < search.facts[side].count; i++)
			if (!matches_any(search.facts[side].words[i],
			                 "config_sum cmdline"))
				compare_key(&search, side, search.facts[side].words[i]);
	/* Those two wholes are news only if no single option explains them. */
	for (size_t f = 0; f < COUNT(families); f++)
		for (int side = 0; side < 2; side++)
			if (!search.members[f] &&
			    value_in(&search.facts[side], families[f].whole))
				compare_key(&search, side, families[f].whole);
	if (search.count)
		qsort(search.found, search.count, sizeof *search.found, by_likelihood);
	if (*search.members)
		add_text(&said.lines, "Configuration%s: %s%zu option%s%s", where,
		         all_options ? "" : "at least ", *search.members,
		         *search.members == 1 ? " differs" : "s differ",
		         all ? "" : "; --all lists them");
	else if (search.count && most_causes)
		add_text(&said.lines, "What else differs%s:", where);
	word_causes(&said, &search, most_causes);
	for (int side = 0; side < 2; side++) {
		if (all && search.unrecorded[side].count)
			add_text(&said.lines, "Not recorded for the %s side%s: %s",
			         side ? "new" : "base", where,
			         join_words(&search.unrecorded[side], ", "));
		dictionary_free(&search.facts[side]);
	}
	free(search.found);
	return said;
}
