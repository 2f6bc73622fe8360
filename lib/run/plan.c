#include "run/plan.h"

#include <string.h>

#include "run/offers.h"
#include "run/say.h"

enum { EXAMPLES = 3 };

/* A row's whole name stands for that row, without those below it. */
static bool is_checked(const struct jobs *all, const struct job *job,
                       const struct words *only)
{
	bool checked =
	    job->class == JOB_CONTROL || (job->class == JOB_HEADLINE && !only->count);

	for (size_t i = 0; i < only->count; i++)
		for (const char **name = job->names.at; *name; name++)
			checked |= !strcmp(*name, only->at[i]) ||
			           (is_selected(*name, only->at[i]) &&
			            !has_name(all, only->at[i]));
	return checked;
}

static struct jobs checked_jobs(const struct jobs *all, const struct words *only)
{
	struct jobs checked = {0};

	for (size_t i = 0; i < all->count; i++)
		if (is_checked(all, &all->at[i], only))
			add_job(&checked, &all->at[i], all->at[i].names);
	return checked;
}

static struct words names_not_in(const struct jobs *jobs, const struct jobs *other)
{
	struct words names = {0};

	for (size_t i = 0; i < jobs->count; i++)
		for (const char **name = jobs->at[i].names.at; *name; name++)
			if (!has_name(other, *name))
				add_word(&names, *name);
	return names;
}

/* Whether the side has given its own reason, for the name or for its whole probe. */
static bool is_excused(const struct words *excuses, const char *name)
{
	const int probe = (int)strcspn(name, "/");

	for (size_t i = 0; i < excuses->count; i++)
		if (starts_with(excuses->at[i], kept("skip %s ", name)) ||
		    starts_with(excuses->at[i], kept("fail 1 %.*s ", probe, name)))
			return true;
	return false;
}

static void excuse_names(struct words *excuses, const struct words *names,
                         const char *reason)
{
	const char *examples = "";

	for (size_t i = 0; i < names->count; i++) {
		if (!is_excused(excuses, names->at[i]))
			add_word(excuses, kept("skip %s %s", names->at[i], reason));
		if (i < EXAMPLES)
			examples = kept("%s %s", examples, names->at[i]);
	}
	if (names->count)
		say("%s:%s%s", reason, examples,
		    names->count > EXAMPLES
		        ? kept(" and %zu more", names->count - EXAMPLES)
		        : "");
}

struct plan make_plan(struct side *sides, size_t count, bool for_check)
{
	struct selection selection = start_selection(&sides->settings);
	struct plan plan = {0};
	bool has_work = false;

	for (size_t i = 0; i < count; i++)
		check_wrapper(&sides[i]);
	if (sides->executor->concurrent && !*sides->settings.text[KEY_LIKE])
		fetch_offers_at_once(sides, count);
	for (size_t i = 0; i < count; i++) {
		struct selection own = start_selection(&sides->settings);
		struct offer offer = take_offers(&sides[i], &own);

		add_uses(&selection, &own);
		if (for_check)
			offer.jobs = checked_jobs(&offer.jobs, &own.only.texts);
		if (!i) {
			plan.jobs = offer.jobs;
			has_work = offer.has_work;
		}
		/* The base measures what this side lacks, so that a gate misses it. */
		plan.lacking[i] = names_not_in(&plan.jobs, &offer.jobs);
		plan.excuses[i] = offer.excuses;
		const struct words extra = names_not_in(&offer.jobs, &plan.jobs);

		if (!has_work)
			continue;
		excuse_names(&plan.excuses[i], &plan.lacking[i],
		             kept("not on side %s", sides[i].name ? sides[i].name : ""));
		excuse_names(&plan.excuses[i], &extra, "not on side A");
	}
	check_selection(&selection);
	if (!has_work)
		reject("these settings leave %snothing to measure%s",
		       count > 1 ? "side A " : "",
		       plan.excuses->count ? kept(": %s", plan.excuses->at[0]) : "");
	return plan;
}
