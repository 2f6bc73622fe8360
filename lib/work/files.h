/* Files for probes to work on. */
#ifndef WORK_FILES_H
#define WORK_FILES_H

#include "probe.h"
#include "work/loops.h"

/* The path of a name in this copy's scratch directory. It lasts until the case ends. */
const char *scratch_path(const char *name);

/* Makes a scratch file of seeded, incompressible bytes, and returns its path. */
const char *make_file(const char *name, uint64_t size);

/* An open tmpfs file of zeros, with all its pages and no name; or it skips. */
int memory_file(uint64_t size);

/* Whether touch_pages, on a mapping of such a file, reached its last page. */
bool was_touched(int fd, uint64_t size);

/* A file whose first size bytes are in the cache: the user's FILE, or else our own. */
struct cached_file {
	const char *path;
	int fd; /* read-only */
	uint64_t size;
	uint64_t sum;      /* the sum_words of those bytes */
	uint64_t page_sum; /* of the first byte of each page */
};
struct cached_file cached_file(uint64_t size); /* 0 for all of the FILE */

/* Fails unless a sum of what was read is the one expected. */
void check_sum(uint64_t sum, uint64_t expected);

/* The parameter -C, which cached_file obeys. */
extern uint64_t private_file;
#define PRIVATE_FILE_PARAM                                                               \
	{                                                                                \
		"private", "give each copy a file of its own in place of FILE",          \
		    PARAM_SWITCH, &private_file, .flag = 'C', .phrase = "own files"      \
	}

#define FILE_SIZE_PARAM(variable)                                                        \
	SIZE_PARAM(variable, "how much of the file", "16m", .memory = 1, .disk = 1)

#endif
