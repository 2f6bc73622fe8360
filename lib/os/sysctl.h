/* Reading a BSD or macOS kernel's variables. On other systems there are none. */
#ifndef OS_SYSCTL_H
#define OS_SYSCTL_H

#include "base/base.h"

/* Returns the value's size; 0 if it is missing or does not fit. */
size_t sysctl_read(const char *name, void *value, size_t room);

/* An integer of any width, taken as unsigned. */
bool sysctl_count(const char *name, uint64_t *count);

/* The fields of kern.clockrate. */
enum { CLOCK_HZ, CLOCK_STATISTICS_HZ = 3, CLOCK_FIELDS = 5 };

#endif
