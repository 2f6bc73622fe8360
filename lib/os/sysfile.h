/*
 * Reading the text files of /proc and /sys. It needs no back end: on other systems
 * than Linux they are missing, as any of them may be there too.
 */
#ifndef OS_SYSFILE_H
#define OS_SYSFILE_H

#include "base/base.h"

#include <stdio.h>

enum { SYSFILE_PATH = 4096 };

/* Returned by value, like struct short_text. A file in /sys is no longer. */
struct long_text {
	char s[SYSFILE_PATH];
};

/* Put before every path. Empty, unless a test has a made-up tree. */
extern const char *sysfile_root;

FILE *sysfile_open(const char *name);

/* Without its newline. False if the file is NULL; or at its end, where it is closed. */
bool sysfile_next_line(FILE *file, struct long_text *line);

/* The first line of DIRECTORY/NAME. Empty if it is missing or too long. */
struct long_text sysfile_line(const char *directory, const char *name);
bool sysfile_count(const char *directory, const char *name, uint64_t *count);

/* What follows the key on the first line like "key: value" or "key value"; or empty. */
struct long_text sysfile_field(const char *directory, const char *name, const char *key);

/* The same for a number; one followed by "kB" is turned into bytes. */
bool sysfile_amount(const char *directory, const char *name, const char *key,
                    uint64_t *amount);

/* Takes the next range from a list like "0-3,8". False at its end. */
bool sysfile_next_range(const char **list, int *first, int *last);

#endif
