/* The memory loops at any size and alignment. Each goes over its bytes passes times. */
#ifndef WORK_LOOPS_H
#define WORK_LOOPS_H

#include <stdbool.h>

#include "os/loops.h"

const struct loop_set *widest_loops(void);
const struct loop_set *loops_named(const char *name); /* NULL if this CPU lacks it */

/* Adds up 64-bit words, the last one padded with zeros. */
uint64_t sum_words(const void *data, size_t size);
uint64_t loop_sum(const struct loop_set *set, const char *from, size_t size,
                  uint64_t passes);

/* Adds 1 to each 64-bit word, and to each byte after the last whole one. */
void loop_increment(const struct loop_set *set, char *start, size_t size,
                    uint64_t passes);

/* Copies; or if from is NULL, fills with a byte that is not 0. */
enum { FILLER = 0x40 };
void loop_store(const struct loop_set *set, bool non_temporal, char *to, const char *from,
                size_t size, uint64_t passes);

#endif
