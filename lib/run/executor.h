/*
 * An executor is a side's way to run a program: on this machine, in a guest, or faked
 * by a test. The rest of the driver knows only what this page says of it.
 */
#ifndef RUN_EXECUTOR_H
#define RUN_EXECUTOR_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { MAX_JOB_OUTPUT = 4 << 20, TICK_MS = 100 };

/* What it points to stays valid until `finish` returns. Both lists end with NULL. */
struct task {
	const char *const *command;   /* with this machine's paths */
	const char *const *variables; /* NAME=value, added to its environment */
	const char *wrapper;          /* shell text to put before the command, or "" */
};

struct outcome {
	int32_t status;   /* the exit status, or -1 if it did not exit by itself */
	uint32_t length;  /* whole lines only */
	char reason[400]; /* how it ended, with its last complaint */
};

/* What an executor saw of a task's end. */
struct ending {
	int status;         /* the exit status, or minus the signal that ended it */
	uint32_t timed_out; /* after so many seconds; or 0 */
	bool overflowed;
	bool wrapped;      /* so the error may be another program's than a probe's */
	const char *error; /* the last line of its standard error, or "" */
};

struct outcome outcome_of(struct ending ending, uint32_t length);

struct answer {
	struct outcome outcome;
	char *output;   /* valid until the next job */
	bool suspended; /* by Ctrl-Z, at some time during the job */
	bool stopped;   /* there is no outcome: see `finish` */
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

	/* These four may be NULL. */

	/* Ends any task, and leaves no process. Does nothing the second time. */
	void (*close)(struct executor *executor);
	/*
	 * May discard the system, so that the next round gets a fresh one. As that is
	 * costly, every job then runs once in each round, and rounds go in order.
	 */
	void (*end_round)(struct executor *executor);
	/* For Ctrl-Z, and then fg. */
	void (*suspend)(struct executor *executor, bool stop);
	/* Prints the "env" lines that tools/env cannot know. */
	void (*describe)(struct executor *executor, FILE *out);

	enum executor_state state;
	uint32_t rounds; /* with end_round: the rounds of a run, unless ROUNDS is set */
	/* Its figures ignore this machine's load, so all sides may work at once. */
	bool concurrent;
	/* The kernel's release, once a task has run. NULL means this machine's. */
	const char *release;
};

#endif
