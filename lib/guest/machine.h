/* What a side's guests boot from, which is the same at each boot. Bad input ends the run.
 */
#ifndef GUEST_MACHINE_H
#define GUEST_MACHINE_H

#include "guest/binary.h"
#include "run/side.h"

/* Children inherit it. It has a name, until we end, only where they need one. */
struct temporary {
	int fd;
	const char *path;
};

struct machine {
	const char *const *settings; /* the side's, by key */
	const struct probes *probes;
	bool counting;
	enum architecture architecture;
	const char *kernel;           /* unpacked into SCRATCH, if need be */
	const char *config, *modules; /* a file and a directory, or NULL */
	const char *qemu, *version, *plugin;
	const char *filesystem, *mkfs; /* without mkfs it is tmpfs, and has no disk */
	struct temporary ramdisk, disk, profiles; /* the plugin writes the last */
	uint64_t memory, disk_size;
};

/* pack.c: checks the side's settings, and makes the files. */
void make_machine(struct machine *machine, const struct side *side);

/* kernel.c: sets the kernel, its architecture and the files that came with it. */
void find_kernel(struct machine *machine);

/* qemu.c: counting needs a QEMU with plugins, and a build with ours. */
void find_qemu(struct machine *machine);
void describe_qemu(const struct machine *machine, FILE *out);
struct words qemu_command(const struct machine *machine);

/* The init is on its standard input and output, and the console on its standard error. */
int start_qemu(const struct machine *machine, const int streams[3]);

/* host.c: by PATH, and then where distributions keep root's programs; or NULL. */
const char *find_program(const char *name);

struct temporary make_temporary(const struct machine *machine);

/* A file with these contents, uncompressed. A refusal starts with `what`. */
struct temporary unpack(const struct machine *machine, struct bytes contents,
                        const char *what);

/* The scratch disk is a sparse file in SCRATCH, formatted by the host's mkfs. */
void make_disk(struct machine *machine);
const char *format_disk(const struct machine *machine); /* what went wrong, or NULL */
bool is_host_full(const struct machine *machine);       /* so that it cannot grow */

#endif
