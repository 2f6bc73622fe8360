/* Finds a kernel's modules, and packs those that a guest needs, uncompressed. */
#ifndef GUEST_MODULES_H
#define GUEST_MODULES_H

#include "base/words.h"
#include "guest/ramdisk.h"

/* Start from zeros and the first two. */
struct modules {
	const char *directory; /* or NULL */
	const char *scratch;
	bool searched;
	struct words files;
	struct dictionary asked;
};

/* With all that it needs. One that is not found may be built in, and is no error. */
void pack_module(struct ramdisk *disk, struct modules *modules, const char *name);

#endif
