/* What else differs between two configurations, likeliest cause first. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/public.h"
#include "report/environment/environment.h"
#include "report/mail.h"

enum { LONGEST_VALUE = 48 };

/* What always varies, what is being compared, and what other keys say better. */
static const char ignored[] =
    "id pair command wrapper label note date boot rounds only skip release kernel "
    "probe_version.* calm_level.* limit load* running* stolen* concurrent mitigations "
    "unknown_options config_cut kconfig.*";

/* Given the whole that it belongs to, a missing fact has a meaning. */
static const struct {
	const char *prefix, *whole, *absent;
} families[] = {{"config.", "config_sum", "n"},
                {"cmdline.", "cmdline", "not set"},
                {"mitigation.", "mitigations", "none listed"}};

struct side {
	const struct run *run;   /* its first */
	struct dictionary facts; /* the words under a key are its value */
	struct words unrecorded;
};

struct search {
	struct side sides[2];
	struct difference {
		const char *key, *text;
		const struct cause *cause;
	} * found;
	size_t count, options; /* found; and of those, in the kernel's configuration */
};

/* From words NAME or NAME=VALUE. "4:" before a name stands for so much of the last. */
static void add_options(struct side *side, const char *prefix, const char *line,
                        const char *bare)
{
	const struct words words = split_words(line, " ");
	const char *name = "";

	for (size_t i = 0; i < words.count; i++) {
		char *rest, *value = strchr(words.at[i], '=');
		const unsigned char shared =
		    (unsigned char)strtol(words.at[i], &rest, 10);

		name = *rest == ':' ? kept("%.*s%s", shared, name, up_to(rest + 1, "="))
		                    : up_to(words.at[i], "=");
		/* Boot options like console= may be repeated, and all count. */
		add_word(words_under(&side->facts, kept("%s%s", prefix, name)),
		         value && value[1] ? value + 1 : bare);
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
static void add_facts(struct side *side, const struct run *run, bool all_options)
{
	for (uint32_t i = 0; i < run->env_count; i++) {
		const char *key = run->env[i].key, *text = run->env[i].text;

		if (run == side->run && all_options && starts_with(key, "kconfig."))
			add_options(side, "config.", text, "y");
		if (run == side->run && !strcmp(key, "cmdline"))
			add_options(side, "cmdline.", text, "set");
		if (matches_any(key, ignored) ||
		    (all_options && starts_with(key, "config.")))
			continue;
		struct words *values = words_under(&side->facts, key);

		if (!values->count)
			add_word(values, text);
		else if (!is_same(key, *values->at, text))
			*values->at = "varies by run";
	}
}

/* Or NULL. Linux 6.9 put MITIGATION_ before the names of such options. */
static const char *value_in(const struct side *side, const char *key)
{
	uint32_t number = dictionary_find(&side->facts, key);

	if (number == NOT_FOUND && starts_with(key, "config."))
		number = dictionary_find(
		    &side->facts,
		    starts_with(key, "config.MITIGATION_")
		        ? kept("config.%s", strchr(key, '_') + 1)
		        : kept("config.MITIGATION_%s", strchr(key, '.') + 1));
	return number == NOT_FOUND ? NULL : join_words(side->facts.data[number], ",");
}

/* What the lack of a key means; NULL if the side just does not tell. */
static const char *absence_in(const struct run *run, const char *key)
{
	/* Some older files have only the likely options, and not all minor ones. */
	if (matches_any(key, "config.*DEBUG*") && run_env(run, "config_cut") &&
	    !run_env(run, "kconfig.1") && !cause_of(key)->distorts)
		return NULL;
	for (size_t f = 0; f < COUNT(families); f++)
		if (starts_with(key, families[f].prefix) &&
		    run_env(run, families[f].whole))
			return families[f].absent;
	return NULL;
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
	const struct run *base = search->sides[0].run, *new = search->sides[1].run;
	/* Guests are given like hardware, and a wrapper may take CPUs away. */
	const bool on_purpose = (is_guest(base) && is_guest(new) &&
	                         matches_any(key, "cpus caches memory virtual")) ||
	                        (run_env(base, "pair") && !strcmp(key, "cpus"));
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
	search->options += starts_with(key, "config.");
}

/* A key that both sides have is taken from the first. */
static void compare_key(struct search *search, int side, const char *key)
{
	struct side *other = &search->sides[!side];
	const char *ours = value_in(&search->sides[side], key),
	           *theirs = value_in(other, key);
	const bool one_kernel = run_env(search->sides[0].run, "config_sum") ==
	                        run_env(search->sides[1].run, "config_sum");

	/* Versions hide different values, so a hidden one may be the other's. */
	if (theirs && (strstr(ours, HIDDEN) || strstr(theirs, HIDDEN)) &&
	    run_env(search->sides[side].run, "version") != run_env(other->run, "version"))
		return;
	/* Boot options are compared one by one. */
	if ((theirs && (side || !strcmp(key, "cmdline"))) ||
	    (one_kernel && starts_with(key, "config.")))
		return;
	theirs = theirs ? theirs : absence_in(other->run, key);
	if (theirs && !is_same(key, ours, theirs))
		add_difference(search, key, side ? theirs : ours, side ? ours : theirs);
	if (!theirs && !matches_any(key, "config.* cmdline.* mitigation.*"))
		add_once(&other->unrecorded, strcmp(key, "config_sum")
		                                 ? up_to(key, ".")
		                                 : "kernel configuration");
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
		/* The checksum is news only if no single option explains it. */
		if (search->options && !strcmp(*keys.at, "config_sum"))
			continue;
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
	const bool all = most_causes == SIZE_MAX,
	           all_options = config_env(results, 0, "kconfig.1") &&
	                         config_env(results, config, "kconfig.1");
	struct search search = {0};
	struct differences said = {0};

	for (int side = 0; side < 2; side++) {
		const struct config *of = &results->configs[side ? config : 0];

		search.sides[side].run = &results->runs[*of->runs];
		for (uint32_t i = 0; i < of->run_count; i++)
			add_facts(&search.sides[side], &results->runs[of->runs[i]],
			          all_options);
	}
	for (int side = 0; side < 2; side++)
		for (uint32_t i = 0; i < search.sides[side].facts.count; i++)
			compare_key(&search, side, search.sides[side].facts.words[i]);
	if (search.count)
		qsort(search.found, search.count, sizeof *search.found, by_likelihood);
	if (search.options)
		add_text(&said.lines, "Configuration%s: %s%zu option%s%s", where,
		         all_options ? "" : "at least ", search.options,
		         search.options == 1 ? " differs" : "s differ",
		         all ? "" : "; --all lists them");
	else if (search.count && most_causes)
		add_text(&said.lines, "What else differs%s:", where);
	word_causes(&said, &search, most_causes);
	for (int side = 0; side < 2; side++) {
		if (all && search.sides[side].unrecorded.count)
			add_text(&said.lines, "Not recorded for the %s side%s: %s",
			         side ? "new" : "base", where,
			         join_words(&search.sides[side].unrecorded, ", "));
		dictionary_free(&search.sides[side].facts);
	}
	free(search.found);
	return said;
}
