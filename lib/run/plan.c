/* ONLY, SKIP and LIKE: what each side is to measure of all that it offers. */
#include "run/plan.h"

#include <string.h>

#include "run/offers.h"
#include "run/say.h"

static const char *only, *skip, *profile; /* of the first side */
static bool like;

static const char *read_patterns(const char *list, bool whole_cases)
{
	const struct words words = split_words(list, ", ");
	struct words patterns = {0};

	for (size_t i = 0; i < words.count; i++) {
		char *word =
		    whole_cases ? without_stat(words.at[i]) : kept("%s", words.at[i]);

		if (matches_any(word, "*/"))
			word[strlen(word) - 1] = '\0';
		if (*word)
			add_once(&patterns, word);
	}
	return join_words(&patterns, " ");
}

/* A probe that is ruled out is not asked: it may be broken. */
static void ask_for_profile(const struct side *sides, size_t count, struct offer *offers)
{
	struct words probes = {0};

	for (size_t i = 0; i < count; i++)
		for (const char **probe = sides[i].probes.names.at; *probe; probe++)
			add_once(&probes, *probe);
	for (size_t k = 0; k < probes.count; k++) {
		const char *probe = probes.at[k];
		const bool wanted =
		    (!*only || may_select(probe, only)) && !is_selected(probe, skip);

		if (!strcmp(probe, "control") || (wanted && !like))
			ask_probe(sides, count, offers, probe, profile, NULL);
		else if (!like)
			for (size_t i = 0; i < count; i++)
				add_word(&offers[i].planless, probe);
	}
}

/* The plans of those probes in which the patterns could find something. */
static struct offer offer_for(const struct side *side, const char *in_profile,
                              const char *patterns, const char *name)
{
	struct offer offer = {0};

	for (const char **probe = side->probes.names.at; *probe; probe++)
		if (may_select(*probe, patterns))
			ask_probe(side, 1, &offer, *probe, in_profile, name);
	return offer;
}

/* A metric that is in no plan can still be run, if its probe accepts the name. */
static bool seek(const struct side *side, struct offer *offer, const char *in_profile,
                 const char *patterns, const char *name)
{
	const struct offer more = offer_for(side, in_profile, patterns, name);
	const struct words names = selected(&more.jobs, patterns);

	add_jobs(&offer->jobs, &more.jobs, &names);
	return names.count;
}

/* A summary's rows keep their jobs in our own plan. Those of other sizes get one each. */
static void add_like(const struct side *side, struct offer *offer)
{
	const struct words *rows = &side->settings.like_rows;
	const struct offer usual = offer_for(side, profile, join_words(rows, " "), NULL);

	add_jobs(&offer->jobs, &side->settings.like_jobs, NULL);
	add_jobs(&offer->jobs, &usual.jobs, rows);
	for (size_t i = 0; i < rows->count; i++) {
		const char *name = rows->at[i];

		if (!has_word(&offer->jobs.names, name) &&
		    !seek(side, offer, profile, name, name))
			add_skipped(offer, name,
			            has_word(&side->probes.names, up_to(name, "/"))
			                ? "its probe has no such row"
			                : "no such probe here");
	}
}

/* What ONLY does not find is sought in the default profile, by name, and then in full. */
static void seek_further(const struct side *side, struct offer *offer)
{
	const struct words names = split_words(only, " ");

	if (!like && !strcmp(profile, "quick"))
		seek(side, offer, "default", unmatched(offer, only), NULL);
	for (size_t i = 0; i < names.count; i++) {
		const char *name = names.at[i];

		/* A row's scaling rows do not stand in for it. */
		if (is_metric_name(name) && strchr(name, '/') &&
		    !has_word(&offer->jobs.names, name) &&
		    (*unmatched(offer, name) ||
		     has_word(&offer->jobs.names, kept("%s/copies=1", name))))
			seek(side, offer, profile, name, name);
	}
	if (!like)
		seek(side, offer, "full", unmatched(offer, only), NULL);
}

/* Each must match on some side. For SKIP, a row of the full profile will do. */
static void check_patterns(const struct side *sides, size_t count,
                           const struct offer *offers)
{
	const char *unused_only = only, *unused_skip = skip;

	for (size_t i = 0; i < count; i++) {
		unused_only = unmatched(&offers[i], unused_only);
		unused_skip = unmatched(&offers[i], unused_skip);
		const struct offer full = offer_for(&sides[i], "full", unused_skip, NULL);

		unused_skip = unmatched(&full, unused_skip);
	}
	if (*unused_only)
		reject("ONLY: no case in this run matches '%s'; see 'osgauge list'",
		       unused_only);
	if (*unused_skip)
		reject("SKIP: no case matches '%s'; see 'osgauge list'", unused_skip);
}

/* --check judges the headlines, or what ONLY chose. There a row's name is that row. */
static bool is_checked(const struct words *names, const struct job *job)
{
	const struct words patterns = split_words(only, " ");
	bool checked = job->class == JOB_HEADLINE && !*only;

	for (size_t i = 0; i < patterns.count; i++)
		for (const char **name = job->names.at; *name; name++)
			checked |= has_word(names, patterns.at[i])
			               ? !strcmp(*name, patterns.at[i])
			               : is_selected(*name, patterns.at[i]);
	return checked;
}

/* A probe that gave no plan has failed for all of its names. */
static void excuse(struct offer *offer, const char *name, const char *reason)
{
	if (has_word(&offer->excused, name) ||
	    has_word(&offer->excused, up_to(name, "/")))
		return;
	add_word(&offer->excused, name);
	add_text(&offer->excuses, "skip %s %s", name, reason);
}

/* Leaves the jobs that are to run, the controls always. False if nothing was chosen. */
static bool narrow(struct offer *offer, bool for_check)
{
	const struct jobs all = offer->jobs;
	const bool has_excuse = offer->excuses.count;
	struct words names = {0};

	offer->jobs = (struct jobs){0};
	for (size_t i = 0; i < all.count; i++)
		for (const char **name = all.at[i].names.at; *name; name++) {
			if (is_selected(*name, skip) ||
			    (*only ? !is_selected(*name, only)
			           : has_word(&offer->optional, *name)))
				continue;
			if (all.at[i].skipped)
				excuse(offer, *name, all.at[i].skipped);
			else
				add_word(&names, *name);
		}
	for (size_t i = 0; i < all.count; i++)
		if (all.at[i].class == JOB_CONTROL)
			add_job(&offer->jobs, &all.at[i], NULL);
		else if (!for_check || is_checked(&names, &all.at[i]))
			add_job(&offer->jobs, &all.at[i], &names);
	return names.count || has_excuse;
}

/* Returns the names of `jobs` that `other` lacks, after saying so. */
static struct words skip_unshared(struct offer *offer, const struct jobs *jobs,
                                  const struct jobs *other, const char *other_side)
{
	const char *reason = kept("not on side %s", other_side);
	struct words names = {0};

	for (size_t i = 0; i < jobs->names.count; i++)
		if (!has_word(&other->names, jobs->names.at[i])) {
			add_word(&names, jobs->names.at[i]);
			excuse(offer, jobs->names.at[i], reason);
		}
	if (names.count)
		say("%s: %s%s", reason, *names.at,
		    names.count > 1 ? kept(" and %zu more", names.count - 1) : "");
	return names;
}

struct plan make_plan(struct side *sides, size_t count, bool for_check)
{
	struct offer offers[MAX_SIDES] = {0};

	only = read_patterns(sides->settings.text[KEY_ONLY], true);
	skip = read_patterns(sides->settings.text[KEY_SKIP], false);
	profile = sides->settings.text[KEY_PROFILE];
	like = *sides->settings.text[KEY_LIKE];
	for (size_t i = 0; i < count; i++)
		check_wrapper(&sides[i]);
	ask_for_profile(sides, count, offers);
	for (size_t i = 0; i < count; i++) {
		add_like(&sides[i], &offers[i]);
		seek_further(&sides[i], &offers[i]);
	}
	check_patterns(sides, count, offers);
	if (!narrow(offers, for_check))
		reject("these settings leave %snothing to measure%s",
		       count > 1 ? "side A " : "",
		       offers->excuses.count ? kept(": %s", *offers->excuses.at) : "");

	struct plan plan = {offers->jobs, .excuses = {offers->excuses}};

	for (size_t i = 1; i < count; i++) {
		struct offer *offer = &offers[i];

		narrow(offer, for_check);
		/* The base measures what this side lacks, so that a gate misses it. */
		plan.lacking[i] =
		    skip_unshared(offer, &plan.jobs, &offer->jobs, sides[i].name);
		skip_unshared(offer, &offer->jobs, &plan.jobs, sides->name);
		plan.excuses[i] = offer->excuses;
	}
	return plan;
}
