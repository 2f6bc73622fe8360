/* Reading the text files of /proc and /sys.  */
#ifndef OS_SYSFILE_H
#define OS_SYSFILE_H

#include "base/base.h"

#include <stdio.h>

enum { SYSFILE_PATH = 4096 };

/* Put before every path. Empty, unless a test has a made-up tree. */
extern const char *sysfile_root;

FILE *sysfile_open(const char *name);
bool sysfile_exists(const char *name);

/* The first line of DIRECTORY/NAME. False if it is missing, empty or too long. */
bool sysfile_line(const char *directory, const char *name, char *line, size_t size);
bool sysfile_count(const char *directory, const char *name, uint64_t *count);

/* What follows the key on the first line like "key: value" or "key value". */
bool sysfile_field(const char *directory, const char *name, const char *key, char *value,
                   size_t size);

/* The same for a number; one followed by "kB" is turned into bytes. */
bool sysfile_amount(const char *directory, const char *name, const char *key,
                    uint64_t *amount);

/* Takes the next range from a list like "0-3,8". False at its end. */
bool sysfile_next_range(const char **list, int *first, int *last);

#endif
