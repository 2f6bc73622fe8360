/* Spinning processes that notice the CPU time that they lose. */
#ifndef WORK_SOAKER_H
#define WORK_SOAKER_H

#include "probe.h"

/* One on each of the first CPUs; the library ends them. Returns how many. */
int soakers_start(int most, bool lowest_priority);

/* All the time so far in which one of them was kept from its CPU. */
double soakers_lost_ns(void);

#endif
