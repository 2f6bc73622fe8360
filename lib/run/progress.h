/* Progress and the time left, on standard error. */
#ifndef RUN_PROGRESS_H
#define RUN_PROGRESS_H

#include "run/schedule.h"

struct progress {
	const struct schedule *schedule;
	size_t sides;
	double started; /* seconds */
	double planned; /* seconds, by the jobs' guesses */
	double shown_at;
	uint32_t shown_round;
};

struct progress start_progress(const struct schedule *schedule, size_t sides,
                               const char *profile);
void show_progress(struct progress *progress, const struct turn *turn);

void end_progress(void);

#endif
