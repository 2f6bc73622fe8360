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

/* Dies of the stop_signal, if there is one, so that a calling loop stops too. */
void pass_on_signal(void);

/*
 * Returns in the supervisor, or false with errno. The first process ends as that does,
 * after clean_up. At Ctrl-Z and fg, the supervisor calls pause.
 */
bool become_supervisor(void (*clean_up)(void), void (*pause)(bool stop));

/* In a child of the supervisor that runs no other program. */
void leave_supervisor(void);

/* The job is the supervisor's tree. Its children all join it; -1 with errno if not. */
int join_job(pid_t child);
void pause_job(bool stop);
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

/* For one that waits by other means: sets stop_signal, or pauses, if that is due. */
void heed_first_process(void);

#endif
