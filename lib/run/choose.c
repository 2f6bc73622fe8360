/* ONLY, SKIP and LIKE: what each side is to measure of all that it offers. */
#include <string.h>

#include "run/offers.h"
#include "run/say.h"

static struct words only, skip;

static struct words read_patterns(const char *list, bool whole_cases)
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
	return patterns;
}

/* A probe that is ruled out is not asked: it may be broken. */
static void ask_for_profile(const struct side *sides, size_t count, struct offer *offers)
{
	const char *const *settings = sides->settings.text;
	struct words probes = {0};

	for (size_t i = 0; i < count; i++)
		for (const char **probe = sides[i].probes.names.at; *probe; probe++)
			add_once(&probes, *probe);
	for (size_t k = 0; k < probes.count; k++) {
		const char *probe = probes.at[k];
		const bool wanted = (!only.count || may_select(probe, &only)) &&
		                    !is_selected(probe, join_words(&skip, " "));

		if (!strcmp(probe, "control") || (wanted && !*settings[KEY_LIKE]))
			ask_probe(sides, count, offers, probe, settings[KEY_PROFILE],
			          NULL);
		else if (!*settings[KEY_LIKE])
			for (size_t i = 0; i < count; i++)
				add_word(&offers[i].planless, probe);
	}
}

/* The plans of those probes in which the patterns could find something. */
static struct offer offer_for(const struct side *side, const char *profile,
                              const struct words *patterns)
{
	struct offer offer = {0};

	for (const char **probe = side->probes.names.at; *probe; probe++)
		if (may_select(*probe, patterns))
			ask_probe(side, 1, &offer, *probe, profile, NULL);
	return offer;
}

/* A metric that is in no plan can still be run, if its probe accepts the name. */
static void add_by_name(const struct side *side, struct offer *offer, const char *name)
{
	const struct words pattern = split_words(name, " ");
	struct offer own = {0};

	ask_probe(side, 1, &own, up_to(name, "/"), side->settings.text[KEY_PROFILE],
	          name);
	const struct words names = selected(&own, &pattern);

	add_offer(offer, &own, &names);
}

/* A summary's rows keep their jobs in our own plan. Those of other sizes get one each. */
static void add_like(const struct side *side, struct offer *offer)
{
	const struct words *rows = &side->settings.like_rows;
	const struct offer usual =
	    offer_for(side, side->settings.text[KEY_PROFILE], rows);

	add_jobs(&offer->jobs, &side->settings.like_jobs, NULL);
	add_offer(offer, &usual, rows);
	for (size_t i = 0; i < rows->count; i++) {
		const char *name = rows->at[i];
		const size_t before = offer->jobs.count;

		if (has_word(&offer->jobs.names, name))
			continue;
		add_by_name(side, offer, name);
		if (offer->jobs.count == before)
			add_skipped(offer, name,
			            has_word(&side->probes.names, up_to(name, "/"))
			                ? "its probe has no such row"
			                : "no such probe here");
	}
}

static void add_from_profile(const struct side *side, struct offer *offer,
                             const char *profile)
{
	const struct words patterns = unmatched(offer, &only);
	const struct offer more = offer_for(side, profile, &patterns);
	const struct words names = selected(&more, &patterns);

	add_offer(offer, &more, &names);
}

/* What ONLY does not find is sought in the default profile, by name, and then in full. */
static void seek_further(const struct side *side, struct offer *offer)
{
	const bool like = *side->settings.text[KEY_LIKE];

	if (!like && !strcmp(side->settings.text[KEY_PROFILE], "quick"))
		add_from_profile(side, offer, "default");
	const struct words unused = unmatched(offer, &only);

	for (size_t i = 0; i < only.count; i++) {
		const char *name = only.at[i];

		/* A row's scaling rows do not stand in for it. */
		if (is_metric_name(name) && strchr(name, '/') &&
		    !has_word(&offer->jobs.names, name) &&
		    (has_word(&unused, name) ||
		     has_word(&offer->jobs.names, kept("%s/copies=1", name))))
			add_by_name(side, offer, name);
	}
	if (!like)
		add_from_profile(side, offer, "full");
}

static void refuse_patterns(const struct words *unused, const char *complaint)
{
	if (unused->count)
		reject("%s '%s'; see 'osgauge list'", complaint, join_words(unused, " "));
}

/* Each must match on some side. For SKIP, a row of the full profile will do. */
static void check_patterns(const struct side *sides, size_t count,
                           const struct offer *offers)
{
	struct words unused_only = only, unused_skip = skip;

	for (size_t i = 0; i < count; i++) {
		unused_only = unmatched(&offers[i], &unused_only);
		unused_skip = unmatched(&offers[i], &unused_skip);
		const struct offer full = offer_for(&sides[i], "full", &unused_skip);

		unused_skip = unmatched(&full, &unused_skip);
	}
	refuse_patterns(&unused_only, "ONLY: no case in this run matches");
	refuse_patterns(&unused_skip, "SKIP: no case matches");
}

/* --check judges the headlines, or what ONLY chose. There a row's name is that row. */
static bool is_checked(const struct jobs *all, const struct job *job)
{
	bool checked = job->class == JOB_HEADLINE && !only.count;

	for (size_t i = 0; i < only.count; i++)
		for (const char **name = job->names.at; *name; name++)
			checked |= has_word(&all->names, only.at[i])
			               ? !strcmp(*name, only.at[i])
			               : is_selected(*name, only.at[i]);
	return checked;
}

/* Returns whether there is work beyond the controls, which always run. */
static bool narrow(struct offer *offer, bool for_check)
{
	const struct offer all = *offer;
	const struct words everything = split_words("*", " ");
	const struct words chosen = selected(&all, only.count ? &only : &everything);
	const struct words skipped = selected(&all, &skip);
	struct words names = {0};
	struct offer wanted = {0};

	for (size_t i = 0; i < chosen.count; i++)
		if (!has_word(&skipped, chosen.at[i]) &&
		    (only.count || !has_word(&all.optional, chosen.at[i])))
			add_word(&names, chosen.at[i]);
	add_offer(&wanted, &all, &names);
	*offer = (struct offer){
	    .skipped = wanted.skipped, wanted.reasons, .failed = all.failed, all.excuses};
	for (size_t i = 0; i < all.jobs.count; i++) {
		const struct job *job = &all.jobs.at[i];

		if (job->class == JOB_CONTROL)
			add_job(&offer->jobs, job, NULL);
		else if (!for_check || is_checked(&wanted.jobs, job))
			add_job(&offer->jobs, job, &names);
	}
	return wanted.jobs.count || all.excuses.count;
}

bool choose_offers(const struct side *sides, size_t count, struct offer *offers,
                   bool for_check)
{
	only = read_patterns(sides->settings.text[KEY_ONLY], true);
	skip = read_patterns(sides->settings.text[KEY_SKIP], false);
	ask_for_profile(sides, count, offers);
	for (size_t i = 0; i < count; i++) {
		add_like(&sides[i], &offers[i]);
		seek_further(&sides[i], &offers[i]);
	}
	check_patterns(sides, count, offers);
	for (size_t i = 1; i < count; i++)
		narrow(&offers[i], for_check);
	return narrow(offers, for_check);
}
