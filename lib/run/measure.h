/* A whole run, from its plan to its report. */
#ifndef RUN_MEASURE_H
#define RUN_MEASURE_H

#include "judge/gate.h"
#include "run/ab_line.h"

/* Returns the exit status. `command` is the one that repeats the run. */
int measure(struct side *sides, size_t count, const struct ab_options *options,
            const char *command);

#endif
