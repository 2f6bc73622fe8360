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

struct answer {
	struct outcome outcome;
	char *output;   /* valid until the next job */
	bool suspended; /* by Ctrl-Z, at some time during the job */
	bool stopped;   /* there is no outcome: see executor.h */
};

#endif
