/* The further figures that a case reports beside its own, as /stat=NAME. */
#ifndef WORK_FURTHER_H
#define WORK_FURTHER_H

#include "probe.h"

void report_detail(const char *stat, const char *label, double value,
                   enum probe_unit unit);

/* A single time that is too short for the clock is given as an upper bound. */
void report_time(struct figure figure, double ns);

/* The time of a dependent register add, which takes one cycle on any core we know. */
double cycle_ns(void);
void report_cycles(double ns);

#endif
