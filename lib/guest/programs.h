/* Packs the host's programs and files for a guest, with what they need to run. */
#ifndef GUEST_PROGRAMS_H
#define GUEST_PROGRAMS_H

#include "guest/elf.h"
#include "guest/modules.h"

/* Start from zeros and the first three. */
struct packing {
	struct ramdisk disk;
	struct modules modules;
	enum architecture architecture;
	const char *loader;       /* the host's own, if it can serve this guest */
	struct words directories; /* that commands name: libraries may be in them */
	struct dictionary examined;
};

/* /bin/sh, and the utilities that probes run. False if they are for another machine. */
bool pack_shell(struct packing *packing);

/* The programs, scripts, libraries and modules that shell text names. */
void pack_command(struct packing *packing, const char *text);

/* A file, or a folder with all that is in it. */
void pack_files(struct packing *packing, const char *path);

/* For a program that is packed under another name. Returns what is missing, or NULL. */
const char *pack_libraries(struct packing *packing, const char *path, struct bytes file);

#endif
