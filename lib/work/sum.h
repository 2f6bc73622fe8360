/* The read loop that probes share. */
#ifndef WORK_SUM_H
#define WORK_SUM_H

#include <stddef.h>
#include <stdint.h>

/* Adds up 64-bit words, the last one padded with zeros. */
uint64_t sum_words(const void *data, size_t size);

#endif
