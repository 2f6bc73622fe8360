#include "run/progress.h"

#include <unistd.h>

#include "run/process.h"

enum { MOST_LINES = 30, LINE_WIDTH = 50, QUIET_SECONDS = 15 };

static struct short_text duration(double seconds)
{
	const unsigned long whole = (unsigned long)seconds + 1;
	struct short_text text = {""};

	if (whole < 100)
		append(text.s, sizeof text.s, "%lu s", whole);
	else
		append(text.s, sizeof text.s, "%lu min %lu s", whole / 60, whole % 60);
	return text;
}

static double planned_seconds_left(const struct progress *progress)
{
	return (double)(schedule_ms_left(progress->schedule) * progress->sides) / 1000;
}

struct progress start_progress(const struct schedule *schedule, size_t sides,
                               const char *profile)
{
	struct progress progress = {schedule, sides, .started = seconds_now()};
	const uint32_t rounds = schedule->rounds.headline, last = schedule->last_round;

	progress.shown_at = progress.started;
	progress.planned = planned_seconds_left(&progress);
	fprintf(stderr, "Measuring: profile %s, %u round(s)%s, about %s\n", profile,
	        rounds ? rounds : last,
	        rounds && last > rounds ? kept(" and %u for the disk", last - rounds)
	                                : "",
	        duration(progress.planned).s);
	return progress;
}

void show_progress(struct progress *progress, const struct turn *turn)
{
	const double trust_in_plan = 3; /* seconds: the first few say little */
	const uint32_t round = progress->schedule->round,
	               last = progress->schedule->last_round;
	char line[2 * LINE_WIDTH] = "";

	if (turn->job->class != JOB_CONTROL && round == progress->shown_round)
		return;
	if (!isatty(STDERR_FILENO) &&
	    seconds_now() < progress->shown_at + QUIET_SECONDS &&
	    (round == progress->shown_round || (round - 1) % (last / MOST_LINES + 1)))
		return; /* hundreds of short rounds must not fill a log */
	const double left = planned_seconds_left(progress);
	const double pace = (seconds_now() - progress->started + trust_in_plan) /
	                    (progress->planned - left + trust_in_plan);

	progress->shown_round = round;
	progress->shown_at = seconds_now();
	append(line, sizeof line, "round %u of %u, about %s left", round, last,
	       duration(left * pace).s);
	if (isatty(STDERR_FILENO))
		fprintf(stderr, "%-*s\r", LINE_WIDTH, line);
	else
		fprintf(stderr, "%s\n", line);
}

void end_progress(void)
{
	if (isatty(STDERR_FILENO))
		fprintf(stderr, "%*s\r", LINE_WIDTH, "");
}
