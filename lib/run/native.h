/* The executor that runs programs on this machine. */
#ifndef RUN_NATIVE_H
#define RUN_NATIVE_H

#include "run/side.h"

struct executor *native_executor(const struct side *side);

#endif
