/* Binary files in memory. Whatever lies beyond the end reads as zeros. */
#ifndef GUEST_BINARY_H
#define GUEST_BINARY_H

#include "base/words.h"

/* bytes.c */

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

/* elf.c: what programs, libraries and kernel modules say of themselves. */

enum architecture { NO_ARCHITECTURE, X86_64, ARM64, OTHER_ARCHITECTURE };

extern const char *const architecture_names[OTHER_ARCHITECTURE + 1];

/* NO_ARCHITECTURE unless it is an ELF file. The rest need X86_64 or ARM64. */
enum architecture elf_architecture(struct bytes file);
bool is_shared_object(struct bytes file);  /* as some programs are too */
const char *elf_loader(struct bytes file); /* the dynamic one that it names, or NULL */

/* The modules to load before this one. Some may not exist: they are other names. */
struct words module_needs(struct bytes file);

/* From a path or a name, as the kernel spells it: "virtio_blk". */
const char *module_name(const char *path);

/* image.c: the forms in which Linux kernels are shipped. */

/* It has a problem, or else contents, or else QEMU can boot it. */
struct image {
	const char *problem;
	struct bytes contents; /* another image, which may be compressed */
	enum architecture architecture;
	const char *release; /* "" if it does not say */
};

struct image read_image(struct bytes file);

/* gzip, xz or zstd, if the data begin as theirs do; or NULL. */
const char *unpacker_for(struct bytes data);

#endif
