/* What a stretch of work cost this process and the children that it waited for. */
#ifndef WORK_USAGE_H
#define WORK_USAGE_H

#include <sys/resource.h>

#include "probe.h"

struct usage {
	double wall_ns, user_ns, system_ns;
};
struct usage usage_now(void);
struct usage usage_since(struct usage before);

/* Takes back the CPU time of a child that was waited for, but is no part of the work. */
void usage_leave_out(const struct rusage *child);

/* The same around the case's timed work, which its counters and profile then cover. */
struct usage usage_begin(void);
struct usage usage_end(struct usage before);

/* CPU time over wall time, beside the case's metric. 100% is one CPU. */
void report_cpu_share(struct usage used);

/* The case's own metric in MB/s, and that share. */
void report_transfer(struct usage used, uint64_t bytes);

#endif
