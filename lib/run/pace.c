#include "run/pace.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

#include "run/floors.h"
#include "run/process.h"
#include "run/progress.h"
#include "run/side.h"
#include "stats/stats.h"

enum { MOST_CHECK_ROUNDS = 50000 };

/* What a run spends. Beyond the most rounds, the part that a run shares is all the doubt.
 */
static const struct budget {
	const char *name;
	double seconds;
	uint32_t fewest, detail;  /* the rounds of a headline, and of any other job */
	uint32_t most, most_read; /* of a headline, and of one that takes readings */
} budgets[] = {
    {"quick", 14, 1, 1, 3, 7},
    {"default", 84, 3, 2, 16, 96},
    {"full", 600, 6, 5, 32, 192},
};

/* Sides that take turns share no doubt, and every row needs enough pairs. */
static const struct budget pairs = {"",  30, FEWEST_FOR_INTERVAL, FEWEST_FOR_INTERVAL,
                                    200, 200};

/* Before the first verdict of --check, a rare slow round must have had its chance. */
static const struct budget first_look = {"", 30, FEWEST_FOR_INTERVAL, FEWEST_FOR_INTERVAL,
                                         16, 16};

static struct pace {
	struct pace_request request;
	struct budget budget;
	struct schedule schedule; /* by the request's jobs */
	struct floors floors[MAX_SIDES];
	size_t running;
	uint32_t readings, undisturbed; /* of its values in this turn */
	double turn_began, deadline;
	uint32_t limit;              /* seconds, for --check */
	uint32_t round;              /* the highest so far */
	uint32_t printed[MAX_SIDES]; /* as "env rounds" */
} the_pace;

static struct budget choose_budget(const struct pace_request *request)
{
	const struct budget *budget = budgets;

	if (request->sides > 1)
		return request->until_decided ? first_look : pairs;
	while (strcmp(budget->name, request->settings->text[KEY_PROFILE]) != 0)
		budget++;
	return *budget;
}

static struct allotment allot(const struct pace *pace, const struct job *job)
{
	const struct pace_request *request = &pace->request;
	const struct budget *budget = &pace->budget;
	const uint32_t given = setting_count(request->settings, KEY_ROUNDS);
	struct allotment allotment = {budget->fewest, budget->most,
	                              .guess = (double)(job->ms * request->sides) / 1000};

	if (request->boots)
		allotment.fewest = allotment.most = given ? given : request->boots;
	else if (given)
		allotment.fewest = allotment.most =
		    job->class <= JOB_HEADLINE || *request->settings->text[KEY_ONLY]
		        ? given
		        : (uint32_t)min_u64(given, budget->fewest);
	else if (job->class == JOB_CONTROL)
		allotment.most = budget->most_read;
	else if (job->is_detail && request->sides == 1)
		allotment.fewest = allotment.most = budget->detail;
	return allotment;
}

/* Slow commands get time for twice the fewest pairs, or there could be no verdict. */
static uint32_t check_limit(const struct pace *pace)
{
	const struct settings *settings = pace->request.settings;
	const uint32_t limit = setting_count(settings, KEY_LIMIT);

	if (!pace->request.of_commands || settings->given[KEY_LIMIT])
		return limit;
	return (uint32_t)max_u64(limit, (uint64_t)(2 * seconds_left(&pace->schedule)));
}

struct pace *start_pace(struct pace_request request)
{
	struct pace *pace = &the_pace;

	*pace =
	    (struct pace){.request = request, choose_budget(&request), .running = NO_JOB};
	pace->schedule = (struct schedule){
	    lasting(request.jobs.count + 1, sizeof(struct allotment)), request.jobs.count,
	    request.boots || *request.settings->text[KEY_ROUNDS] ? 0
	                                                         : pace->budget.seconds,
	    .seed = (uint64_t)time(NULL) << 20 ^ (uint64_t)getpid()};
	for (size_t i = 0; i < request.jobs.count; i++)
		pace->schedule.jobs[i] = allot(pace, &request.jobs.at[i]);
	if (request.until_decided)
		pace->limit = check_limit(pace);
	return pace;
}

uint32_t planned_rounds(const struct pace *pace)
{
	return most_rounds(&pace->schedule);
}

static void begin(struct pace *pace)
{
	pace->deadline = seconds_now() + pace->limit;
	if (pace->limit)
		fprintf(stderr, "Measuring until it is decided, for at most %u s\n",
		        pace->limit);
	else
		start_progress(&pace->schedule,
		               pace->request.settings->text[KEY_PROFILE]);
}

static void end_turn(struct pace *pace)
{
	struct allotment *job = &pace->schedule.jobs[pace->running];

	count_round(&pace->schedule, pace->running, seconds_now() - pace->turn_began);
	if (pace->readings)
		count_readings(&pace->schedule, pace->running,
		               pace->undisturbed == pace->readings);
	if (pace->readings && job->most > job->fewest)
		job->most = pace->budget.most_read;
	pace->readings = pace->undisturbed = 0;
}

bool next_paced_turn(struct pace *pace, struct pace_turn *turn)
{
	if (!pace->round)
		begin(pace);
	if (pace->running != NO_JOB)
		end_turn(pace);
	/* A guest's stretch is finished, since a row needs every one of its few boots. */
	const bool late =
	    pace->limit && !pace->request.boots && seconds_now() > pace->deadline;

	pace->running = late ? NO_JOB : next_job(&pace->schedule);
	if (pace->running == NO_JOB) {
		end_progress();
		return false;
	}
	if (!pace->limit)
		show_progress(&pace->schedule);
	*turn = (struct pace_turn){&pace->request.jobs.at[pace->running],
	                           pace->schedule.jobs[pace->running].done + 1};
	pace->round = (uint32_t)max_u64(pace->round, turn->round);
	pace->turn_began = seconds_now();
	return true;
}

/* Each stretch adds a quarter, so the verdict is asked for ever less often. */
bool extend_pace(struct pace *pace, struct jobs jobs)
{
	if (pace->round >= MOST_CHECK_ROUNDS || seconds_now() > pace->deadline)
		return false;
	pace->schedule.seconds = 0;
	for (size_t i = 0; i < pace->schedule.count; i++) {
		struct allotment *job = &pace->schedule.jobs[i];
		const struct job *asked = &pace->request.jobs.at[i];
		/* Pairs need no controls, which would take most of the time. */
		const bool wanted =
		    asked->class != JOB_CONTROL && has_name(&jobs, asked->names.at[0]);

		job->fewest = job->most = wanted ? job->done + job->done / 4 + 1 : 0;
	}
	return true;
}

void note_value(struct pace *pace, size_t side, const char *text)
{
	const char *calm = strstr(text, " " CALM_MARK);
	struct calm_mark mark;
	const bool at_floor = calm && parse_calm_mark(calm + 1, &mark) &&
	                      add_level(&pace->floors[side], mark);

	if (!calm && !strstr(text, " disturbed"))
		return;
	pace->readings++;
	pace->undisturbed += at_floor;
}

void print_pace(struct pace *pace, size_t side, FILE *out)
{
	print_floors(&pace->floors[side], out);
	if (pace->limit && !pace->printed[side])
		fprintf(out, "env limit %u\n", pace->limit);
	if (pace->printed[side] != pace->round &&
	    !*pace->request.settings->text[KEY_ROUNDS])
		fprintf(out, "env rounds %u\n", pace->round);
	pace->printed[side] = pace->round;
}
