/* The host's programs, and the files that we make for QEMU and them to open. */
#ifndef GUEST_HOST_H
#define GUEST_HOST_H

#include "guest/bytes.h"

/* By PATH, and then where distributions keep root's programs; or NULL. */
const char *find_program(const char *name);

/* Children inherit it. Where they can open it anew without a name, it has none. */
struct temporary {
	int fd;
	const char *path;
};

struct temporary make_temporary(const char *directory);

/* Those that needed a name. An exit does this too, but not a death by a signal. */
void remove_temporaries(void);

/*
 * A file with these contents, unpacked by the program unless that is NULL. If that
 * fails, it ends the run with a message that starts with `what`.
 */
struct temporary unpack(struct bytes contents, const char *unpacker,
                        const char *directory, const char *what);

#endif
