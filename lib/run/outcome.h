/* How a task ended, and what it printed. */
#ifndef RUN_OUTCOME_H
#define RUN_OUTCOME_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_JOB_OUTPUT = 4 << 20, TICK_MS = 100 };

#define PRINTED_TOO_MUCH "printed too much"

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
	bool stopped;   /* there is no outcome: see executor.h */
};

#endif
