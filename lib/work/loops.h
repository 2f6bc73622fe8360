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

void loop_fill(const struct loop_set *set, bool non_temporal, char *to, size_t size,
               uint64_t passes, uint8_t byte);
void loop_copy(const struct loop_set *set, bool non_temporal, char *to, const char *from,
               size_t size, uint64_t passes);

#endif
