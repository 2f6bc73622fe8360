/* A guest's scratch disk: a sparse file in SCRATCH, formatted by the host's mkfs. */
#ifndef GUEST_DISK_H
#define GUEST_DISK_H

#include "guest/host.h"

struct disk {
	const char *type;
	const char *mkfs; /* NULL if the scratch is tmpfs */
	struct temporary file;
	uint64_t size;
};

/* `type` is GUEST_FS. Bad input ends the run. */
struct disk make_disk(const char *type, uint64_t size, const char *scratch);

/* Gives it a fresh file system. Returns what went wrong, or NULL. */
const char *format_disk(const struct disk *disk);

/* Whether the host has no room left for it to grow. */
bool is_host_full(const struct disk *disk);

#endif
