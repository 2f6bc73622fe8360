/* A job in a guest: the orders that start it, and the answer made of the init's lines. */
#ifndef GUEST_JOB_H
#define GUEST_JOB_H

#include "base/words.h"
#include "run/executor.h"

/* Start from zeros. */
struct guest_job {
	char *orders;
	uint32_t patience; /* seconds without output after which it is ended */
	char *output;
	struct outcome outcome;
	bool wrapped, timed_out, overflowed;
	char last_error[300];
	char last_case[300];   /* "ROUND NAME" */
	const char *complaint; /* of the kernel's, since that case */
	struct words failures; /* a "fail" line for each case that drew one */
};

/* The task's paths are the guest's. */
void begin_job(struct guest_job *job, const struct task *task, uint32_t patience);

/* Takes one of the init's lines, less its mark. True if it was the last. */
bool take_job_line(struct guest_job *job, const char *kind, const char *text);

/* Puts each failure in place of its case's values, which hold the cost of printing it. */
void apply_complaints(struct guest_job *job);

#endif
