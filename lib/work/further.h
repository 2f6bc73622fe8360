/* What a case can measure and report beside its own figure. */
#ifndef WORK_FURTHER_H
#define WORK_FURTHER_H

#include <math.h>
#include <sys/resource.h>

#include "probe/cpus.h"
#include "stats/histogram.h"

enum { MS = 1000000 }; /* in ns */

/* further.c: the further figures that a case reports beside its own, as /stat=NAME. */

void report_detail(const char *stat, const char *label, double value,
                   enum probe_unit unit);

/* A single time that is too short for the clock is given as an upper bound. */
void report_time(const char *stat, double ns);

/* So is a percentile. P50 is the case's own figure. IF_TEN_BEYOND skips a thin tail. */
enum { P50 = 1, P95 = 2, P99 = 4, P999 = 8, IF_TEN_BEYOND = 16 };
void report_percentiles(const struct histogram *times, unsigned which, const char *note);

/* The time of a dependent register add, which takes one cycle on any core we know. */
double cycle_ns(void);
void report_cycles(double ns);

/* What a stretch of work cost this process and the children that it waited for. */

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

/* The case's own figure, from its bytes or operations in that stretch, and that share. */
void report_rate(struct usage used, uint64_t units, enum probe_unit unit);

/* soaker.c: spinning processes that notice the CPU time that they lose. */

/* One on each of the first CPUs; the library ends them. */
void soakers_start(int most, bool lowest_priority);

/* The time that some work took from them, beyond what they lose in rests around it. */
struct loss {
	double ns, doubt_ns;
	double usual_ns; /* what was taken off */
	double all_ns;   /* what they would have had without any loss */
};
struct loss soakers_loss(void (*work)(void), unsigned rest_ms);

#endif
