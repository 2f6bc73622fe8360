/* Workers that start together and make requests, each of which is timed. */
#ifndef WORK_CREW_H
#define WORK_CREW_H

#include "work/files.h"

enum { MAX_WORKERS = 4096 };

struct worker {
	_Alignas(128) uint64_t index;
	uint64_t seed;
	uint64_t turn;  /* the request's number among all workers', if they are counted */
	uint64_t bytes; /* moved so far */
	uint64_t disk_blocks; /* that a process with a pattern has read */
	struct pattern pattern;
	void *own;
	pthread_t thread;
	struct histogram times;
};
typedef void worker_step(struct worker *worker);

struct crew {
	uint64_t size;
	worker_step *request;
	bool processes;        /* otherwise threads */
	uint64_t requests, ms; /* all stop at either; 0 is no limit */
	uint64_t each;         /* or a worker stops after this many of its own */
	uint64_t block;        /* if not 0, each has a pattern for such blocks */
	worker_step *prepare;  /* before the start */

	/* These count in the rate, but in no latency. */
	bool (*chore)(void);   /* after each request; true if there was one to do */
	worker_step *conclude; /* after a worker's last request */
	void (*close)(void);   /* once, after all of them */
};

void crew_run(struct crew which);

/* What that came to. */
extern struct crew_result {
	const struct worker *workers;
	struct usage used;
	uint64_t done, bytes;
} crew_result;

/* Its rate in this unit (RATE or BANDWIDTH), the count, latencies and fairness. */
void crew_report(enum probe_unit unit);

#define THREADS_PARAM(variable, usual)                                                   \
	{                                                                                \
		"threads", "workers", PARAM_COUNT, &(variable), usual,                   \
		    .min = 1, .max = MAX_WORKERS, .phrase = "%s threads"                 \
	}
#define DURATION_PARAM(variable, usual)                                                  \
	{                                                                                \
		"ms", "stop after this many milliseconds", PARAM_COUNT, &(variable),     \
		    usual, .min = 1, .phrase = "%s ms"                                   \
	}

#endif
