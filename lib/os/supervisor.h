/*
 * A process that is killed can end nothing. So the driver and each probe do their work in
 * a supervisor: a child in a group of its own. The first process only passes signals on.
 * Whichever of the two outlives the other ends the job, and so nothing is left behind.
 */
#ifndef OS_SUPERVISOR_H
#define OS_SUPERVISOR_H

#include <signal.h>

#include "os/process_tree.h"

/* The signal that asked us to stop, or 0. It is SIGKILL if the first process is gone. */
extern volatile sig_atomic_t stop_signal;

/* For a program that has no supervisor. */
void catch_signals(void);

/* If it is set, this runs before pass_on_signal dies, and as the first process ends. */
extern void (*final_clean_up)(void);

/* Dies of the stop_signal, if there is one, so that a calling loop stops too. */
void pass_on_signal(void);

/* Returns in the supervisor, or false with errno. The first process ends as that does. */
bool become_supervisor(void);

/* In a child of the supervisor that runs no other program. */
void leave_supervisor(void);

/* The job is the supervisor's tree. This puts a child in its first group, or gives -1. */
int join_job(pid_t child);
void end_job(unsigned grace_ms);

/* Until end_job. Deadlines are in ticks, so time spent stopped does not count. */
enum { TICKS_PER_SECOND = 4 };
int start_ticks(void);

struct news {
	bool tick;
	bool stopped; /* we were, or the whole machine */
};

/* Waits for a signal, a child's change or input on either descriptor, which may be -1. */
struct news await_news(int first, int second);

/* For one that waits by other means: sets stop_signal, or pauses and returns true. */
bool heed_first_process(void);

/* By the monotonic clock, less the time for which the job was paused. */
double seconds_now(void);

#endif
