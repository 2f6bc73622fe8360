/* QEMU's command line. */
#ifndef GUEST_QEMU_H
#define GUEST_QEMU_H

#include "guest/count.h"
#include "guest/disk.h"
#include "guest/elf.h"

struct machine {
	enum architecture architecture;
	const char *accel; /* count, kvm or hvf */
	const char *qemu, *version, *kernel, *ramdisk;
	const char *boot, *cpu; /* the user's BOOT and GUEST_CPU */
	uint64_t memory;
	struct disk disk;
	struct count count; /* if it is counting */
};

bool is_counting(const struct machine *machine);
const char *qemu_name(enum architecture architecture);
const char *cpu_name(const struct machine *machine);

/* The init is on its standard input and output, and the console on its standard error. */
struct words qemu_command(const struct machine *machine);

#endif
