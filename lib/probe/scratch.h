/* Scratch directories that can be told from anyone else's, and from those in use. */
#ifndef PROBE_SCRATCH_H
#define PROBE_SCRATCH_H

#include <stddef.h>

/* chosen, else OSGAUGE_SCRATCH, TMPDIR, /var/tmp or /tmp. */
const char *scratch_root(const char *chosen);

/* The first of that, /dev/shm and /tmp that is in memory and writable; else NULL. */
const char *scratch_root_in_memory(const char *chosen);

/*
 * Makes a directory under root, and fills in its path as soon as it exists.
 * It is in use while the returned descriptor is open. -1 with errno on failure.
 * First it removes any that were made there like this, and that no process uses.
 */
int scratch_make(const char *root, char *path, size_t size);

void scratch_remove(const char *path);

#endif
