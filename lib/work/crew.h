/* Workers that start together and make requests, each of which is timed. */
#ifndef WORK_CREW_H
#define WORK_CREW_H

#include "stats/histogram.h"
#include "work/pattern.h"
#include "work/usage.h"

struct worker {
	_Alignas(128) uint64_t index;
	uint64_t seed;
	uint64_t turn;  /* the request's number among all workers', if they are counted */
	uint64_t bytes; /* moved so far */
	struct pattern pattern;
	void *own;
	struct histogram times;
};
typedef void worker_step(struct worker *worker);

struct crew {
	uint64_t size;
	bool processes;        /* otherwise threads */
	uint64_t requests, ms; /* it stops at either; 0 is no limit */
	worker_step *prepare;  /* before the start */
	worker_step *request;
	bool (*chore)(
	    void); /* after each request: in the rate, in no latency; true if it worked */
	worker_step *conclude; /* after a worker's last request: likewise */
	void (*close)(void);   /* once, after all of them: likewise */

	uint64_t each; /* if not 0, a worker stops after this many requests of its own */

	/* The outcome. */
	struct worker *workers;
	struct usage used;
	uint64_t done, bytes;
};

void crew_run(struct crew *which);

/* The rate in this unit (RATE or BANDWIDTH), the count, latencies and fairness. */
void crew_report(const struct crew *which, enum probe_unit unit);

#define THREADS_PARAM(variable, usual)                                                   \
	{                                                                                \
		"threads", "workers", PARAM_COUNT, &(variable), usual,                   \
		    .min = 1, .max = 4096, .phrase = "%s threads"                        \
	}
#define DURATION_PARAM(variable, usual)                                                  \
	{                                                                                \
		"ms", "stop after this many milliseconds", PARAM_COUNT, &(variable),     \
		    usual, .min = 1, .phrase = "%s ms"                                   \
	}

#endif
