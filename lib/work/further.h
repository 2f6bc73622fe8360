/* The further figures that a case reports beside its own, as /stat=NAME. */
#ifndef WORK_FURTHER_H
#define WORK_FURTHER_H

#include "probe.h"
#include "stats/histogram.h"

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

#endif
