#include "run/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "base/base.h"
#include "run/process.h"

enum { LINE_WIDTH = 30, SECONDS_BETWEEN_LINES = 15 };

static double shown_at;

static struct short_text time_left(const struct schedule *schedule)
{
	const unsigned long seconds = (unsigned long)seconds_left(schedule) + 1;
	struct short_text text = {""};

	if (seconds < 100)
		append(text.s, sizeof text.s, "%lu s", seconds);
	else
		append(text.s, sizeof text.s, "%lu min %lu s", seconds / 60,
		       seconds % 60);
	return text;
}

void start_progress(const struct schedule *schedule, const char *profile)
{
	shown_at = seconds_now();
	fprintf(stderr, "Measuring: profile %s, about %s\n", profile,
	        time_left(schedule).s);
}

void show_progress(const struct schedule *schedule)
{
	const bool overwrites = isatty(STDERR_FILENO);

	if (seconds_now() < shown_at + (overwrites ? 1 : SECONDS_BETWEEN_LINES))
		return;
	shown_at = seconds_now();
	fprintf(stderr, overwrites ? "about %s left      \r" : "about %s left\n",
	        time_left(schedule).s);
}

void end_progress(void)
{
	if (isatty(STDERR_FILENO))
		fprintf(stderr, "%*s\r", LINE_WIDTH, "");
}
