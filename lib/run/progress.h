/* The time left, on standard error. */
#ifndef RUN_PROGRESS_H
#define RUN_PROGRESS_H

#include "run/schedule.h"

void start_progress(const struct schedule *schedule, const char *profile);
void show_progress(const struct schedule *schedule);
void end_progress(void);

#endif
