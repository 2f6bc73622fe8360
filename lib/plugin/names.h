/* Names for a guest's addresses: the kernel's symbols, and the files of user code. */
#ifndef PLUGIN_NAMES_H
#define PLUGIN_NAMES_H

#include "base/base.h"

static inline bool is_kernel(uint64_t address)
{
	return address >> 63;
}

void forget_symbols(void);

/* The text of /proc/kallsyms, in parts that may end anywhere. */
void add_symbols(const char *text);

/* The kernel's function or variable there, with any module; or NULL. */
const char *symbol_at(uint64_t address);

/* Learns the programs and libraries in a RAM disk, which is a "newc" archive. */
void add_programs(const char *archive, size_t size);

/* The one that this page of code is from, in whichever process; or NULL. */
const char *program_of(const void *page);

#endif
