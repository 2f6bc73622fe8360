/* The core's real clock, which is seldom the one on the label. */
#ifndef WORK_CYCLES_H
#define WORK_CYCLES_H

#include "probe.h"

/* The time of a dependent register add, which takes one cycle on any core we know. */
double cycle_ns(void);

/* Reports a latency in cycles as well, beside the case's own. */
void report_cycles(double ns);

#endif
