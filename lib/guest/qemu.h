/* QEMU's command line. */
#ifndef GUEST_QEMU_H
#define GUEST_QEMU_H

#include "base/words.h"
#include "guest/image.h"

struct machine {
	enum architecture architecture;
	const char *accel; /* count, kvm or hvf */
	const char *qemu, *kernel, *ramdisk;
	const char *boot; /* the user's options */
};

bool is_counting(const struct machine *machine);
const char *qemu_name(enum architecture architecture);
const char *qemu_cpu(const struct machine *machine);

/* The serial console is its standard input and output. */
struct words qemu_command(const struct machine *machine);

#endif
