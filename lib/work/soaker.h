/* Spinning processes that notice the CPU time that they lose. */
#ifndef WORK_SOAKER_H
#define WORK_SOAKER_H

#include "probe.h"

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
