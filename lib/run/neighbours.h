/* Whether another run is in progress on this machine. */
#ifndef RUN_NEIGHBOURS_H
#define RUN_NEIGHBOURS_H

#include <stdbool.h>

/* From now on, other runs can see this one. */
void announce_run(void);

/* After that: looks again, and says so the first time that there is one. */
bool has_had_neighbour(void);

#endif
