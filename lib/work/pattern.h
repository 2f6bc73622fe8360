/*
 * File contents that are cheap to make, cannot be compressed or deduplicated,
 * and can be checked: noise, with every 4k stamped with its file and offset,
 * and with a serial number so that no rewrite repeats what was there.
 */
#ifndef WORK_PATTERN_H
#define WORK_PATTERN_H

#include "work/cold.h"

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

/* Reads a block, writes it, or both; and that for each block in turn. Neither syncs. */
enum { READS = 1, WRITES = 2, CHECKS = 4 /* what it reads */ };
void transfer_block(struct pattern *pattern, int how, struct data_file file, uint64_t at);
void transfer_file(struct pattern *pattern, int how, struct data_file file);

/* The case's scratch files, named from "1". All but CACHED need a real disk. */
enum file_state { EMPTY /* until it is written */, SYNCED, COLD, CACHED };
const struct data_file *make_data_files(uint64_t count, uint64_t size,
                                        enum file_state state);

/* Each fails unless the files are of their full size, and right throughout. */
void check_data_files(void);
void check_path(const char *path, uint64_t number, uint64_t size);

#endif
