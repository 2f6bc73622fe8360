/* Names for a Linux kernel's addresses. */
#ifndef BASE_SYMBOLS_H
#define BASE_SYMBOLS_H

#include "base/base.h"

/* The text of /proc/kallsyms, in parts that may end anywhere. Returns how many are known.
 */
size_t add_symbols(const char *text);
void forget_symbols(void);

/* The function or variable there, with any module: "ext4_read [ext4]"; or NULL. */
const char *symbol_at(uint64_t address);

/* Only a function, and without its module. */
const char *function_at(uint64_t address);

#endif
