#include "run/measure.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "run/commands.h"
#include "run/files.h"
#include "run/header.h"
#include "run/native.h"
#include "run/plans.h"
#include "run/process.h"
#include "run/progress.h"
#include "run/say.h"
#include "run/sides.h"
#include "run/validate.h"
#include "run/why.h"

enum { FEWEST_PAIRS = 6, MOST_PAIRS = 50000 };

static struct plan plans[MAX_SIDES];
static struct record records[MAX_SIDES];
static size_t side_count;
static int root_directory;
static bool saw_other_run;
static struct schedule schedule;

static uint64_t paired_round_ms(void)
{
	const uint64_t start_ms = 5;
	uint64_t ms = 0;

	for (size_t i = 0; i < plans[0].count; i++)
		ms += MAX_SIDES * (plans[0].jobs[i].ms + start_ms);
	return ms;
}

/* Slow commands get time for twice the fewest pairs, or there could be no verdict. */
static uint32_t check_limit(const struct side *side)
{
	const uint32_t limit = setting_count(&side->settings, KEY_LIMIT);

	if (!side->command || side->settings.given[KEY_LIMIT])
		return limit;
	return (uint32_t)max_u64(limit, paired_round_ms() * 2 * FEWEST_PAIRS / 1000);
}

/* As many as fit in about 30 s. */
static struct round_counts paired_rounds(void)
{
	const uint64_t budget_ms = 30000, most = 200;
	const uint64_t fit = min_u64(budget_ms / max_u64(paired_round_ms(), 1), most);

	return (struct round_counts){.headline = (uint32_t)max_u64(fit, 11),
	                             .few = (uint32_t)max_u64(fit, FEWEST_PAIRS)};
}

static struct round_counts choose_rounds(const struct settings *settings)
{
	const char *profile = settings->text[KEY_PROFILE];
	const uint32_t given = setting_count(settings, KEY_ROUNDS);
	struct round_counts rounds = {11,          3,         .calm = 6,
	                              .detail = 2, .slow = 6, .seconds = 112};

	if (records->side->executor->end_round)
		return (struct round_counts){.headline = given ? given : FEWEST_PAIRS,
		                             .few = given ? given : FEWEST_PAIRS};
	if (side_count > 1)
		rounds =
		    given ? (struct round_counts){.few = FEWEST_PAIRS} : paired_rounds();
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

/* Returns the name for the summary, as create_files does. */
static const char *begin_files(size_t count, uint32_t rounds)
{
	const char *pair = kept("%lld%ld", (long long)time(NULL), (long)getpid());
	const char *headers[MAX_SIDES] = {"", ""};
	bool saved = true;

	for (size_t i = 0; i < count; i++)
		headers[i] = make_header(records[i].side, &plans[i], rounds, pair);
	catch_signals();
	const char *summary_path = create_files(records, count);

	for (size_t i = 0; i < count && saved; i++) {
		fputs(headers[i], records[i].writer.lines);
		saved = save_record(&records[i]);
	}
	if (saved)
		return summary_path;
	for (size_t i = 0; i < count && summary_path; i++)
		unlink(records[i].writer.path);
	pass_on_signal();
	exit(STATUS_FAILED);
}

/* Each run holds a shared lock on /, so only a lone run can make it exclusive. */
static void look_for_other_run(void)
{
	const bool alone =
	    !flock(root_directory, LOCK_EX | LOCK_NB) || errno != EWOULDBLOCK;

	flock(root_directory, LOCK_SH | LOCK_NB);
	if (alone || saw_other_run)
		return;
	saw_other_run = true;
	say("another run is in progress; each will disturb the other");
	for (size_t i = 0; i < side_count; i++)
		fputs("env concurrent yes\n", records[i].writer.lines);
	/* Stay long enough for the other run to see this one. */
	poll(NULL, 0, TICK_MS * 3 / 2);
}

static struct standing standing_of(size_t job)
{
	return lulls_standing(&records[0].lulls, schedule.jobs[job].names.at[0]);
}

static bool is_calm(size_t job)
{
	look_for_other_run();
	return stop_signal ||
	       lulls_look(&records[0].lulls, schedule.jobs[job].names.at[0]);
}

static void schedule_jobs(const struct job *jobs, size_t count,
                          struct round_counts rounds)
{
	schedule = make_schedule(
	    jobs, count, rounds, (struct surroundings){seconds_now, standing_of, is_calm},
	    schedule.seed ^ (uint64_t)time(NULL) << 20 ^ (uint64_t)getpid());
}

/* False if it had to stop early. */
static bool take_turn(struct turn turn)
{
	static uint32_t round = 1;

	for (size_t i = 0; i < side_count && turn.round > round; i++)
		if (records[i].side->executor->end_round)
			records[i].side->executor->end_round(records[i].side->executor);
	round = (uint32_t)max_u64(round, turn.round);
	for (size_t i = 0; i < side_count; i++)
		if (!record_job(&records[(turn.first_side + i) % side_count], turn.job,
		                turn.round))
			return false;
	return true;
}

static bool run_rounds(const char *profile)
{
	struct progress progress = start_progress(&schedule, side_count, profile);
	bool going = true;

	for (struct turn turn; going && next_turn(&schedule, &turn);) {
		show_progress(&progress, &turn);
		going = take_turn(turn);
	}
	end_progress();
	return going;
}

/* The verdict is asked for ever less often, and only undecided jobs go on. */
static bool run_until_decided(const struct check *check, uint32_t limit)
{
	const double deadline = seconds_now() + limit;
	struct job *jobs = lasting(plans[0].count, sizeof *jobs);

	fprintf(stderr, "Measuring until it is decided, for at most %u s\n", limit);
	for (size_t i = 0; i < side_count; i++)
		fprintf(records[i].writer.lines, "env limit %u\n", limit);
	for (uint32_t done = 0; done < MOST_PAIRS;) {
		for (struct turn turn; next_turn(&schedule, &turn);) {
			if (seconds_now() > deadline)
				return true;
			turn.round += done;
			if (!take_turn(turn))
				return false;
		}
		done += schedule.last_round;
		for (size_t i = 0; i < side_count; i++)
			fprintf(records[i].writer.lines, "env rounds %u\n", done);

		const size_t count = undecided_jobs(check, &plans[0], jobs);
		const uint32_t more =
		    2 * (done / 16 + 1); /* even, so that sides take turns */

		if (!count || seconds_now() > deadline)
			break;
		schedule_jobs(jobs, count,
		              (struct round_counts){.headline = more, .few = more});
	}
	return !stop_signal;
}

/* Prints the summary, or the comparison, and keeps it in a file. */
static bool summarise(const struct check *check, const char *summary_path, int *status)
{
	static struct writer summary;
	const struct writer *a = &records[0].writer, *b = &records[1].writer;

	if (!summary_path)
		return !feed(COMMAND(check->report, "summary", "-"), a->text, a->saved,
		             STDERR_FILENO);
	const char *text = output_of(
	    side_count > 1 ? compare_command_line(check, check->wanted ? "--check" : NULL)
	                   : COMMAND(check->report, "summary", a->path),
	    false, status);
	bool saved = *text && writer_create(&summary, summary_path);

	if (saved && (fputs(text, summary.lines) < 0 || !writer_save(&summary))) {
		unlink(summary_path);
		saved = false;
	}
	fputs(text, stdout);
	flush_stdout();
	fprintf(stderr, "\nResults: %s\n", a->path);
	if (side_count > 1)
		fprintf(stderr, "         %s\n", b->path);
	if (saved)
		fprintf(stderr, "Summary: %s\n", summary_path);
	else
		say("could not save %s", summary_path);
	return saved;
}

int measure(struct side *sides, size_t count, struct check check)
{
	const struct settings *settings = &sides[0].settings;
	const char *env = tool_path(settings, "env");
	/* Rounds that were asked for are obeyed, and then there is one verdict. */
	const bool until_decided = check.wanted && !*settings->text[KEY_ROUNDS];
	int status;

	side_count = count;
	check.report = tool_path(settings, "report");
	check.only = settings->text[KEY_ONLY];
	plan_sides(sides, count, &check, plans);
	for (size_t i = 0; i < count; i++) {
		records[i].side = &sides[i];
		records[i].failures = plan_failures(&plans[i]);
	}
	if (sides->command)
		try_commands(sides, &plans[0], check.wanted);
	const struct round_counts rounds =
	    until_decided
	        ? (struct round_counts){.headline = FEWEST_PAIRS, .few = FEWEST_PAIRS}
	        : choose_rounds(settings);

	schedule_jobs(plans[0].jobs, plans[0].count, rounds);
	const char *summary_path = begin_files(count, schedule_most_rounds(&schedule));
	const char *mark = output_of(COMMAND(env, "--mark"), false, &status);
	const double started = seconds_now();

	for (size_t i = 0; i < count; i++)
		check.paths[i] = records[i].writer.path;
	root_directory = open("/", O_RDONLY | O_CLOEXEC);
	/* Other runs must see a guest, which takes whole CPUs. */
	flock(root_directory, LOCK_SH | LOCK_NB);
	loop_on_tick(look_for_other_run);
	const bool measured = until_decided
	                          ? run_until_decided(&check, check_limit(sides))
	                          : run_rounds(settings->text[KEY_PROFILE]);
	const bool complete = measured && (strcmp(settings->text[KEY_WHY], "yes") != 0 ||
	                                   take_profiles(records, count, plans, &check));

	close_sides();
	const double seconds = seconds_now() - started;
	const char *load = sides->executor->release
	                       ? ""
	                       : output_of(COMMAND(env, "--since", mark), false, &status);
	const bool failed = records[0].failures || records[1].failures;
	bool saved = true;

	for (size_t i = 0; i < count; i++) {
		fprintf(records[i].writer.lines, "%send %s %.0f\n", load,
		        complete ? "complete" : "partial", seconds);
		saved &= save_record(&records[i]);
	}
	saved &= summarise(&check, summary_path, &status);
	if (!complete)
		say("stopped early: the results are partial");
	else if (failed)
		say("some cases failed: the summary names them");
	if (check.wanted && saved && is_new_side_broken())
		return status == CHECK_BAD ? CHECK_BAD : CHECK_UNCLEAR;
	if (check.wanted)
		return complete && saved ? status : CHECK_ERROR;
	return complete && saved && !failed ? 0 : STATUS_FAILED;
}
