/* What else runs on this machine: other tasks, a host's other guests, and other runs. */
#ifndef RUN_NEIGHBOURS_H
#define RUN_NEIGHBOURS_H

#include "os/os.h"

/* As env lines: at the start of a run, or with the CPU times of then, at its end. */
const char *load_lines(const struct os_cpu_times *start);

/* From now on, other runs can see this one. */
void announce_run(void);

/* After that: looks again, and says so the first time that there is one. */
bool has_had_neighbour(void);

#endif
