/* Which file a guest's user code is from. */
#ifndef PLUGIN_PROGRAMS_H
#define PLUGIN_PROGRAMS_H

#include "base/base.h"

static inline bool is_kernel(uint64_t address)
{
	return address >> 63;
}

/* Learns the programs and libraries in a RAM disk, which is a "newc" archive. */
void add_programs(const char *archive, size_t size);

/* The one that this page of code is from, in whichever process; or NULL. */
const char *program_of(const void *page);

#endif
