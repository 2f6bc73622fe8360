/* Files for probes to work on. */
#ifndef WORK_FILES_H
#define WORK_FILES_H

#include <sys/stat.h>

#include "work/further.h"
#include "work/memory.h"

/* files.c */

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

int count_entries(void); /* of the current directory, unless hidden */

enum pair_kind { PIPES, SOCKETS };
typedef int fd_pair[2];
fd_pair *open_pairs(uint64_t count, enum pair_kind kind);

/* The parameter -C, which cached_file obeys. */
extern uint64_t private_file;
#define PRIVATE_FILE_PARAM                                                               \
	{                                                                                \
		"private", "give each copy a file of its own in place of FILE",          \
		    PARAM_SWITCH, &private_file, .flag = 'C', .phrase = "own files"      \
	}

#define FILE_SIZE_PARAM(variable)                                                        \
	SIZE_PARAM(variable, "how much of the file", "16m", .memory = 1, .disk = 1)

/* cold.c: getting our own file out of the cache without root, and proving it. */

/* Skips if the scratch directory is in memory. */
void need_real_disk(void);

/* Writes the file back and evicts it. Skips if mincore still finds it cached. */
void make_cold(int fd, uint64_t size);

/*
 * Skips unless the kernel has counted about so many bytes read from a device since then:
 * mincore cannot see every cache. This is not timed.
 */
void need_disk_reads(uint64_t bytes);

/* Not every system adds the blocks that a child has read to its parent's. */
void add_disk_reads(uint64_t blocks);

/* Direct I/O on this file, or a skip. */
void need_direct(int fd);

/*
 * pattern.c: file contents that are cheap to make, cannot be compressed or deduplicated,
 * and can be checked: noise, with every 4k stamped with its file and offset,
 * and with a serial number so that no rewrite repeats what was there.
 */

/* One thread's. Both buffers are aligned for direct I/O. */
struct pattern {
	char *noise;
	char *incoming; /* room for a block */
	uint64_t block, serial;
};
struct pattern pattern_new(uint64_t block);

/* What a file should hold there, in up to a block. It lasts until the next call. */
char *pattern_at(struct pattern *pattern, uint64_t file, uint64_t offset, size_t size);
bool pattern_matches(struct pattern *pattern, uint64_t file, uint64_t offset,
                     const char *data, size_t size);

struct data_file {
	int fd;
	uint64_t number, size;
};

/* Reads a block, writes it, or both; and, in one thread, that for each block in turn. */
enum {
	READS = 1,
	WRITES = 2,
	CHECKS = 4 /* what it reads */,
	SYNCS = 8 /* a whole file */
};
void transfer_block(struct pattern *pattern, int how, struct data_file file, uint64_t at);
void transfer_file(int how, struct data_file file, uint64_t block);

/* The case's scratch files, named from "1". All but CACHED need a real disk. */
enum file_state { EMPTY /* until it is written */, SYNCED, COLD, CACHED };
const struct data_file *make_data_files(uint64_t count, uint64_t size,
                                        enum file_state state);

void reset_file(struct data_file file, enum file_state state); /* back to it, untimed */

/* Each fails unless the files are of their full size, and right throughout. */
void check_data_files(void);
void check_path(const char *path, uint64_t number, uint64_t size);

/* inputs.c: fixed inputs for other programs, written in the current directory. */

/* Seeded words, which compress about as prose does. */
void write_text(const char *name, uint64_t size);

/* The C files 1.c to COUNT.c, whose program exits with status 0. */
void write_sources(uint64_t count);

#endif
