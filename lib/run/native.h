/* The executor that runs programs on this machine. */
#ifndef RUN_NATIVE_H
#define RUN_NATIVE_H

#include "run/side.h"

struct executor *native_executor(const struct side *side);

/* The function is called every TICK_MS while a job runs. */
void loop_on_tick(void (*tick)(void));

#endif
