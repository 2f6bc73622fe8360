/* A job in a guest: the orders that start it, and the answer made of the init's lines. */
#ifndef GUEST_JOB_H
#define GUEST_JOB_H

#include "guest/machine.h"

/* Start from zeros. */
struct guest_job {
	struct answer answer;
	const char *orders;
	uint32_t patience;     /* seconds without output after which it is ended */
	const char *error;     /* the last line of its standard error */
	const char *last_case; /* "ROUND NAME", or NULL */
	const char *complaint; /* of the kernel's, since that case */
	struct words blamed;   /* the cases that drew one */
};

void begin_job(struct guest_job *job, const struct task *task,
               const struct machine *machine);

/* Takes one of the init's lines, less its mark. True if it was the last. */
bool take_job_line(struct guest_job *job, const char *kind, const char *text);

struct answer job_answer(struct guest_job *job);

/* Times TIMEOUT: an emulator is slow, and disks and commands are so anywhere. */
enum { PATIENCE = 3, SLOW_PATIENCE = 12 };

#endif
