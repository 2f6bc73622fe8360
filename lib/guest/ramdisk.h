/* Writes an initial RAM disk: a cpio archive in the "newc" format that Linux unpacks. */
#ifndef GUEST_RAMDISK_H
#define GUEST_RAMDISK_H

#include <stdio.h>

#include "base/store.h"

/* Start from zeros and an open file. Failed writes show in ferror(file). */
struct ramdisk {
	FILE *file;
	struct dictionary paths; /* each is added once */
};

/* Copies a file to an absolute path, with its directories. False if it cannot be read. */
bool ramdisk_add(struct ramdisk *disk, const char *path, const char *source);

void ramdisk_end(struct ramdisk *disk);

#endif
