/* Writes an initial RAM disk: a cpio archive in the "newc" format that Linux unpacks. */
#ifndef GUEST_RAMDISK_H
#define GUEST_RAMDISK_H

#include <stdio.h>

#include "base/store.h"
#include "guest/bytes.h"

#define MAX_RAMDISK GIB

/* Start from zeros and an open file. A failed write, or too much, ends the run. */
struct ramdisk {
	FILE *file;
	uint64_t size;
	struct dictionary paths; /* each is added once */
};

/* These take absolute paths, and add the directories above them. */
void ramdisk_add(struct ramdisk *disk, const char *path, struct bytes contents);
void ramdisk_link(struct ramdisk *disk, const char *path, const char *target);

/*
 * Copies a host's file, or a directory without its contents, and the symbolic links on
 * the way, so that the same path finds it in the guest. Returns its path without
 * links, or NULL with errno. Devices, sockets and pipes are left out.
 */
const char *ramdisk_copy(struct ramdisk *disk, const char *path);

void ramdisk_end(struct ramdisk *disk);

#endif
