/* The fewest and the most rounds of each job. Between them, run/schedule.h decides. */
#include <string.h>

#include "run/measurement.h"
#include "stats/stats.h"

enum { PAIRS = FEWEST_FOR_INTERVAL, MOST_CHECK_ROUNDS = 50000, MOST_COUNTED_ROUNDS = 12 };

/* Beyond the most rounds, the part that a run shares is all the doubt. */
static const struct budget {
	const char *name;
	double seconds;
	uint32_t fewest, most;
	uint32_t most_read; /* of a control, and of a job that takes readings */
	uint32_t detail;    /* of a detail; 0 if it is like any other job */
} budgets[] = {
    {"quick", 14, 1, 3, 7, 1},
    {"default", 84, 3, 16, 96, 2},
    {"full", 600, 6, 32, 192, 5},
    /* Sides that take turns share no doubt, and every row needs enough pairs. */
    {"ab", 30, PAIRS, 200, 200, 0},
    /* Before the first verdict, a rare slow round must have had its chance. */
    {"check", 30, PAIRS, 16, 16, 0},
};

/* `fixed` is ROUNDS, or a guest's own number, or 0. */
static struct allotment allot(const struct measurement *run, const struct budget *budget,
                              uint32_t fixed, const struct job *job)
{
	const double guess = (double)(job->ms * run->sides) / 1000;
	uint32_t rounds = fixed ? fixed : job->is_detail ? budget->detail : 0;

	if (!rounds)
		return (struct allotment){budget->fewest,
		                          job->class == JOB_CONTROL ? budget->most_read
		                                                    : budget->most,
		                          budget->most_read, .guess = guess};
	/* In a whole run on this machine, ROUNDS is only for the headlines. */
	if (fixed && job->class > JOB_HEADLINE && !*run->settings->text[KEY_ONLY] &&
	    !run->records->side->executor->rounds)
		rounds = (uint32_t)min_u64(fixed, budget->fewest);
	return (struct allotment){rounds, rounds, .guess = guess};
}

void allot_rounds(struct measurement *run)
{
	const struct jobs *jobs = &run->plan.jobs;
	const uint32_t given = setting_count(run->settings, KEY_ROUNDS);
	const uint32_t fixed = given ? given : run->records->side->executor->rounds;
	/* Rounds that were asked for are obeyed, and then there is one verdict. */
	const bool until_decided = run->options.check && !given;
	const char *name = until_decided    ? "check"
	                   : run->sides > 1 ? "ab"
	                                    : run->settings->text[KEY_PROFILE];
	const struct budget *budget = budgets;

	while (strcmp(budget->name, name) != 0)
		budget++;
	run->schedule = (struct schedule){
	    lasting(jobs->count + 1, sizeof(struct allotment)), jobs->count,
	    fixed ? 0 : budget->seconds, .seed = run->seed};
	for (size_t i = 0; i < jobs->count; i++)
		run->schedule.jobs[i] = allot(run, budget, fixed, &jobs->at[i]);
	if (!until_decided) {
		/* Counts are so steady that a few more rounds decide most rows. */
		if (run->records->side->executor->concurrent && !given && run->sides > 1)
			run->last_round = MOST_COUNTED_ROUNDS;
		return;
	}
	run->last_round = MOST_CHECK_ROUNDS;
	run->limit = setting_count(run->settings, KEY_LIMIT);
	/* Slow commands get time for twice the fewest pairs, or there could be no
	 * verdict. */
	if (run->options.commands && run->settings->origin[KEY_LIMIT] <= FROM_CONFIG)
		run->limit = (uint32_t)max_u64(
		    run->limit, (uint64_t)(2 * seconds_left(&run->schedule)));
}
