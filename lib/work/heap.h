/* A live heap of blocks with mixed sizes and lifetimes, the same in every run. */
#ifndef WORK_HEAP_H
#define WORK_HEAP_H

#include "probe.h"

/* Fills this thread's heap, ages it, and reports the memory that it takes. */
void heap_start(uint64_t blocks);

/* Each step frees one block and allocates another. */
void heap_replace(uint64_t steps);

#endif
