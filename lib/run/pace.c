#include "run/pace.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

#include "run/lulls.h"
#include "run/process.h"
#include "run/progress.h"
#include "run/select.h"
#include "run/side.h"
#include "run/validate.h"

enum { FEWEST_PAIRS = 6, MOST_PAIRS = 50000 };

static struct pace {
	struct pace_request request;
	struct schedule schedule;
	struct progress progress;
	struct lulls lulls[MAX_SIDES];
	bool began;
	uint32_t limit, done;        /* until decided: seconds, and earlier rounds */
	uint32_t printed[MAX_SIDES]; /* as "env rounds" */
	double deadline;
} the_pace;

static uint64_t round_ms(const struct pace_request *request)
{
	const uint64_t start_ms = 5;
	uint64_t ms = 0;

	for (size_t i = 0; i < request->jobs.count; i++)
		ms += request->sides * (request->jobs.at[i].ms + start_ms);
	return ms;
}

/* Slow commands get time for twice the fewest pairs, or there could be no verdict. */
static uint32_t check_limit(const struct pace_request *request)
{
	const uint32_t limit = setting_count(request->settings, KEY_LIMIT);

	if (!request->of_commands || request->settings->given[KEY_LIMIT])
		return limit;
	return (uint32_t)max_u64(limit, round_ms(request) * 2 * FEWEST_PAIRS / 1000);
}

/* As many as fit in about 30 s. */
static struct round_counts paired_rounds(const struct pace_request *request)
{
	const uint64_t budget_ms = 30000, most = 200;
	const uint64_t fit = min_u64(budget_ms / max_u64(round_ms(request), 1), most);

	return (struct round_counts){.headline = (uint32_t)max_u64(fit, 11),
	                             .few = (uint32_t)max_u64(fit, FEWEST_PAIRS)};
}

static struct round_counts choose_rounds(const struct pace_request *request)
{
	const struct settings *settings = request->settings;
	const char *profile = settings->text[KEY_PROFILE];
	const uint32_t given = setting_count(settings, KEY_ROUNDS);
	struct round_counts rounds = {11,          3,         .calm = 6,
	                              .detail = 2, .slow = 6, .seconds = 112};

	if (request->whole_rounds || request->until_decided)
		return (struct round_counts){.headline = given ? given : FEWEST_PAIRS,
		                             .few = given ? given : FEWEST_PAIRS};
	if (request->sides > 1)
		rounds = given ? (struct round_counts){.few = FEWEST_PAIRS}
		               : paired_rounds(request);
	else if (!strcmp(profile, "quick"))
		rounds = (struct round_counts){3, 1, .calm = 3, .seconds = 16};
	else if (!strcmp(profile, "full"))
		rounds = (struct round_counts){21, 5, .calm = 15, .seconds = UINT32_MAX};
	if (given)
		rounds = (struct round_counts){.headline = given, .few = rounds.few};
	if (given && (start_selection(settings).only.texts.count || rounds.few > given))
		rounds.few = given;
	return rounds;
}

static struct standing standing_of(size_t job)
{
	return lulls_standing(the_pace.lulls, the_pace.schedule.jobs[job].names.at[0]);
}

static bool is_calm(size_t job)
{
	return stop_signal ||
	       lulls_look(the_pace.lulls, the_pace.schedule.jobs[job].names.at[0]);
}

static void schedule_jobs(struct pace *pace, struct jobs jobs, struct round_counts rounds)
{
	struct job *copies = lasting(jobs.count + 1, sizeof *copies);

	for (size_t i = 0; i < jobs.count; i++) {
		copies[i] = jobs.at[i];
		if (pace->request.whole_rounds && copies[i].class == JOB_DISK)
			copies[i].class = JOB_SLOW;
	}
	pace->schedule = make_schedule(
	    copies, jobs.count, rounds,
	    (struct surroundings){seconds_now, standing_of, is_calm},
	    pace->schedule.seed ^ (uint64_t)time(NULL) << 20 ^ (uint64_t)getpid());
}

struct pace *start_pace(struct pace_request request)
{
	the_pace = (struct pace){.request = request};
	if (request.until_decided)
		the_pace.limit = check_limit(&request);
	schedule_jobs(&the_pace, request.jobs, choose_rounds(&request));
	return &the_pace;
}

uint32_t planned_rounds(const struct pace *pace)
{
	return schedule_most_rounds(&pace->schedule);
}

static void begin(struct pace *pace)
{
	pace->began = true;
	pace->deadline = seconds_now() + pace->limit;
	if (pace->limit)
		fprintf(stderr, "Measuring until it is decided, for at most %u s\n",
		        pace->limit);
	else
		pace->progress =
		    start_progress(&pace->schedule, pace->request.sides,
		                   pace->request.settings->text[KEY_PROFILE]);
}

bool next_paced_turn(struct pace *pace, struct pace_turn *paced)
{
	struct turn turn;

	if (!pace->began)
		begin(pace);
	if (pace->limit && !pace->request.whole_rounds && seconds_now() > pace->deadline)
		return false;
	if (!next_turn(&pace->schedule, &turn)) {
		end_progress();
		return false;
	}
	if (!pace->limit)
		show_progress(&pace->progress, &turn);
	*paced = (struct pace_turn){turn.job, pace->done + turn.round};
	return true;
}

/* The verdict is asked for ever less often. */
bool extend_pace(struct pace *pace, struct jobs jobs)
{
	const uint32_t done = pace->done + pace->schedule.last_round;
	const uint32_t more = 2 * (done / 16 + 1);

	if (done >= MOST_PAIRS || seconds_now() > pace->deadline)
		return false;
	pace->done = done;
	schedule_jobs(pace, jobs, (struct round_counts){.headline = more, .few = more});
	return true;
}

void note_value(struct pace *pace, size_t side, const char *name, const char *text)
{
	lulls_note(&pace->lulls[side], name, text);
}

void print_pace(struct pace *pace, size_t side, FILE *out)
{
	const uint32_t rounds = pace->done + pace->schedule.last_round;

	lulls_print(&pace->lulls[side], out);
	if (!pace->limit || pace->printed[side] == rounds)
		return;
	if (!pace->printed[side])
		fprintf(out, "env limit %u\n", pace->limit);
	fprintf(out, "env rounds %u\n", pace->printed[side] = rounds);
}
