/* The point being measured: what its supervisor and its copies share. */
#ifndef PROBE_CURRENT_H
#define PROBE_CURRENT_H

#include <sys/resource.h>

#include "probe/method.h"

struct shared {
	atomic_int progress;  /* there has been some since the last tick */
	atomic_uint arrivals; /* at the copies' barriers, all counted together */
	atomic_int claimed;   /* the first to fail writes the reason */
	atomic_int status;    /* the exit status that goes with it */
	atomic_int stopped;   /* one of its processes was, or the whole machine */
	char reason[300];
	struct result copies[];
};

extern struct current {
	const struct point *point;
	struct shared *shared;
	int copy;                 /* -1 in the supervisor */
	struct rlimit core_limit; /* the user's, which a copy lowers for itself */
} current;
extern _Thread_local int thread_copy; /* in place of current.copy, unless it is -1 */
extern _Thread_local uint64_t counted_units; /* by probe_count */

struct result *own_result(void);
void record_failure(int status, const char *reason); /* safe in a signal handler */

#endif
