/* Fixed inputs for other programs, written in the current directory. */
#ifndef WORK_INPUTS_H
#define WORK_INPUTS_H

#include "probe.h"

/* Seeded words, which compress about as prose does. */
void write_text(const char *name, uint64_t size);

/* The C files 1.c to COUNT.c, whose program exits with status 0. */
void write_sources(uint64_t count);

#endif
