/* A kernel that QEMU can boot, and the files that came with it. */
#ifndef GUEST_KERNEL_H
#define GUEST_KERNEL_H

#include "guest/elf.h"

struct kernel {
	const char *image; /* unpacked into SCRATCH, if need be */
	enum architecture architecture;
	const char *config;  /* or NULL */
	const char *modules; /* a directory, or NULL */
};

/* Bad input ends the run. `modules` is GUEST_MODULES. */
struct kernel find_kernel(const char *path, const char *modules, const char *scratch);

#endif
