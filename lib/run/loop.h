/* The one loop of run, ab and ab --check: pick a job, run it on each side, record it. */
#ifndef RUN_LOOP_H
#define RUN_LOOP_H

#include "run/record.h"

struct loop {
	struct record *records;
	size_t sides;
	struct pace *pace;
	uint64_t seed;
	/* For --check, else NULL: the jobs that need more rounds, or none. */
	struct jobs (*undecided)(void);
};

/* False if it had to stop early. */
bool run_loop(const struct loop *loop);

#endif
