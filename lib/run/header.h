/* The first lines of a side's results: its settings, its machine and its plan. */
#ifndef RUN_HEADER_H
#define RUN_HEADER_H

#include "run/job.h"
#include "run/side.h"

/* What all sides share. */
struct header {
	const struct jobs *jobs;
	uint32_t rounds;
	const char *pair;    /* an id */
	const char *command; /* that repeats the run */
};

/* Different at each call, in each process and on each machine. */
uint64_t random_seed(void);
const char *new_id(void);

/* Ends the program if it cannot. */
const char *make_header(const struct side *side, const struct header *header);

#endif
