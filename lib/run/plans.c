#include "run/plans.h"

#include "run/say.h"
#include "run/share.h"
#include "run/wrapper.h"

void plan_sides(struct side *sides, size_t count, const struct check *check,
                struct plan *plans)
{
	struct selection selections[MAX_SIDES];

	for (size_t i = 0; i < count; i++) {
		check_wrapper(&sides[i]);
		selections[i] = start_selection(&sides[i].settings);
		plans[i] = make_plan(&sides[i], &selections[i]);
	}
	if (!sides->name && sides->settings.by_default[KEY_LABEL] &&
	    sides->executor->release)
		sides->settings.text[KEY_LABEL] = sides->executor->release;
	check_selections(&selections[0], &selections[count - 1]);
	if (count > 1)
		share_plans(plans);
	for (size_t i = 0; check->wanted && i < count; i++)
		keep_checked_jobs(&plans[i], &selections[i].only.texts);
	if (!plans[0].has_work)
		reject("these settings leave nothing to measure%s",
		       plans[0].excuses.count ? kept(": %s", plans[0].excuses.at[0])
		                              : "");
}

size_t plan_failures(const struct plan *plan)
{
	size_t count = 0;

	for (size_t i = 0; i < plan->excuses.count; i++)
		count += starts_with(plan->excuses.at[i], "fail ");
	return count;
}
