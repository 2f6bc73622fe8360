/* What a stretch of work cost this process and the children that it waited for. */
#ifndef WORK_USAGE_H
#define WORK_USAGE_H

#include <sys/resource.h>

#include "probe.h"

struct usage {
	double wall_ns, user_ns, system_ns;
};

/* If it is the case's timed work, its counters and profile cover the same stretch. */
enum stretch { ASIDE, TIMED_WORK };
void usage_start(enum stretch kind);
struct usage usage_stop(void);

/* Between the two: takes back the CPU time of a child that is no part of the work. */
void usage_leave_out(const struct rusage *child);

/* CPU time over wall time, beside the case's metric. 100% is one CPU. */
void report_cpu_share(struct usage used);

/* The case's own metric in MB/s, and that share. */
void report_transfer(struct usage used, uint64_t bytes);

#endif
