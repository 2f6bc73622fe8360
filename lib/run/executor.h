/*
 * An executor is a side's way to run a program: on this machine, in a guest, or faked
 * by a test. The rest of the driver knows only what this page says of it.
 */
#ifndef RUN_EXECUTOR_H
#define RUN_EXECUTOR_H

#include <stdio.h>

#include "run/outcome.h"

/* All of it stays valid until `finish` returns. Both lists end with NULL. */
struct task {
	const char *const *command;   /* with this machine's paths */
	const char *const *variables; /* NAME=value, added to its environment */
	const char *wrapper;          /* shell text to put before the command, or "" */
};

/* One that leaves WORKING has said why, and gets no further task. */
enum executor_state {
	EXECUTOR_WORKING,
	EXECUTOR_BROKEN, /* by what is under test: a kernel did not boot, or died */
	EXECUTOR_LOST,   /* by anything else, which says nothing about the side */
};

/* An implementation makes this the first member of its own structure. */
struct executor {
	/* Begins a task, and need not wait for it. */
	void (*start)(struct executor *executor, const struct task *task);
	/*
	 * Waits for its end. If the task breaks the executor, that is the outcome.
	 * There is none (`stopped`) if it was lost, broke before the task began, or
	 * if there is a stop_signal.
	 */
	struct answer (*finish)(struct executor *executor);
	/* Ends any task, and leaves no process. Does nothing the second time. */
	void (*close)(struct executor *executor);

	/* These three may be NULL. */

	/*
	 * Discards the system, so that the next round gets a fresh one. As that is
	 * costly, every job then runs once in each round, and rounds go in order.
	 */
	void (*end_round)(struct executor *executor);
	/* For Ctrl-Z, and then fg. Called in a signal handler. */
	void (*suspend)(struct executor *executor, bool stop);
	/* Prints the "env" lines that tools/env cannot know. */
	void (*describe)(struct executor *executor, FILE *out);

	enum executor_state state;
	uint32_t boots; /* with end_round: the rounds of a run, unless ROUNDS is set */
	/* Its figures ignore this machine's load, so all sides may work at once. */
	bool concurrent;
	/* The kernel's release, once a task has run. NULL means this machine's. */
	const char *release;
};

#endif
