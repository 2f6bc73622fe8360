#include "run/plan.h"

#include "run/say.h"

/* Returns the names of `jobs` that `other` lacks, after saying so. */
static struct words skip_unshared(struct offer *offer, const struct jobs *jobs,
                                  const struct jobs *other, const char *other_side)
{
	const char *reason = kept("not on side %s", other_side);
	struct words names = {0};

	for (size_t i = 0; i < jobs->names.count; i++) {
		const char *name = jobs->names.at[i];

		if (has_word(&other->names, name))
			continue;
		add_word(&names, name);
		/* A probe that gave no plan has failed for all of its names. */
		if (!has_word(&offer->failed, up_to(name, "/")))
			add_skipped(offer, name, reason);
	}
	if (names.count)
		say("%s: %s%s", reason, *names.at,
		    names.count > 1 ? kept(" and %zu more", names.count - 1) : "");
	return names;
}

struct plan make_plan(struct side *sides, size_t count, bool for_check)
{
	struct offer offers[MAX_SIDES] = {0};
	struct plan plan = {0};

	for (size_t i = 0; i < count; i++)
		check_wrapper(&sides[i]);
	const bool has_work = choose_offers(sides, count, offers, for_check);

	plan.jobs = offers->jobs;
	for (size_t i = 0; i < count; i++) {
		struct offer *offer = &offers[i];

		/* The base measures what this side lacks, so that a gate misses it. */
		if (i && has_work) {
			plan.lacking[i] =
			    skip_unshared(offer, &plan.jobs, &offer->jobs, sides[i].name);
			skip_unshared(offer, &offer->jobs, &plan.jobs, sides->name);
		}
		plan.excuses[i] = offer->excuses;
		for (size_t k = 0; k < offer->skipped.count; k++)
			add_word(&plan.excuses[i],
			         kept("skip %s %s", offer->skipped.at[k],
			              offer->reasons.at[k]));
	}
	if (!has_work)
		reject("these settings leave %snothing to measure%s",
		       count > 1 ? "side A " : "",
		       plan.excuses->count ? kept(": %s", plan.excuses->at[0]) : "");
	return plan;
}
