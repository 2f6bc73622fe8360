/*
 * An executor is a side's way to run a program: on this machine, in a guest, or faked
 * by a test. The rest of the driver knows only what this page says of it.
 */
#ifndef RUN_EXECUTOR_H
#define RUN_EXECUTOR_H

#include <stdio.h>

#include "base/words.h"

enum { MAX_JOB_OUTPUT = 4 << 20 };

/* What it points to stays valid until `finish` returns. Both lists end with NULL. */
struct task {
	const char *const *command;   /* with this machine's paths */
	const char *const *variables; /* NAME=value, added to its environment */
	const char *wrapper;          /* shell text to put before the command, or "" */
	uint32_t timeout;             /* TIMEOUT */
};

/* The command, after the task's wrapper if it has one. */
const char *const *wrapped(const struct task *task, const char *const command[]);

/* What an executor has seen of a task. */
struct answer {
	char *output; /* whole lines only; valid until the next task */
	size_t length;
	int status;         /* the exit status, or minus the signal that ended it */
	const char *reason; /* how it ended, with its last complaint */
	uint32_t timed_out; /* after so many seconds; or 0 */
	bool overflowed;
	bool wrapped;   /* so an error may be another program's than a probe's */
	bool suspended; /* by Ctrl-Z, at some time during the task */
	bool stopped;   /* there is no answer: see `finish` */
};

/* The first answer starts from zeros, and later ones reuse it. */
void begin_answer(struct answer *answer, const struct task *task);
void add_output(struct answer *answer, const char *line);

/* Gives the reason. `error` is the last line of its standard error, or "". */
void end_answer(struct answer *answer, const char *error);

/* One that leaves WORKING has said why, and gets no further task. */
enum executor_state {
	EXECUTOR_WORKING,
	EXECUTOR_BROKEN, /* by what is under test: a kernel did not boot, or died */
	EXECUTOR_LOST,   /* by anything else, which says nothing about the side */
};

/* An implementation makes this the first member of its own structure. */
struct executor {
	/* Begins its task, and need not wait for it. NULL if `finish` does all. */
	void (*start)(struct executor *executor);
	/*
	 * Waits for its end. If the task breaks the executor, that is the answer.
	 * There is none (`stopped`) if it was lost, broke before the task began, or
	 * if there is a stop_signal.
	 */
	struct answer (*finish)(struct executor *executor);

	/* These two may be NULL. */

	/*
	 * May discard the system, so that the next round gets a fresh one. As that is
	 * costly, every job then runs once in each round, and rounds go in order.
	 */
	void (*end_round)(struct executor *executor);
	/* Prints the "env" lines that tools/env cannot know. */
	void (*describe)(struct executor *executor, FILE *out);

	struct task task;
	enum executor_state state;
	uint32_t rounds; /* with end_round: the rounds of a run, unless ROUNDS is set */
	/* Its figures ignore this machine's load, so all sides may work at once. */
	bool concurrent;
	/* The kernel's release, once a task has run. NULL means this machine's. */
	const char *release;
};

#endif
