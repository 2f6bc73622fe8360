/* Binary files in memory. Whatever lies beyond the end reads as zeros. */
#ifndef GUEST_BYTES_H
#define GUEST_BYTES_H

#include "base/base.h"

struct bytes {
	const uint8_t *at;
	size_t size;
};

/* Maps a regular file. Returns what is wrong, or NULL. */
const char *map_bytes(const char *path, struct bytes *file);
void unmap_bytes(struct bytes file);

/* Shorter than asked if it would pass the end. */
struct bytes part_of(struct bytes whole, uint64_t offset, uint64_t size);

/* Little-endian. */
uint64_t number_at(struct bytes bytes, uint64_t offset, int width);

bool has_magic(struct bytes bytes, uint64_t offset, const char *magic);

/* Up to a NUL or the end. The copy lasts. */
const char *text_at(struct bytes bytes, uint64_t offset);

#endif
