/* Runs on one machine disturb each other, so each looks out for the others. */
#ifndef RUN_NEIGHBOURS_H
#define RUN_NEIGHBOURS_H

#include <stdbool.h>

/* From now on, other runs can see this one. */
void announce_run(void);

/* Looks again, and says so the first time that there is one. False before announce_run.
 */
bool has_had_neighbour(void);

#endif
