/* Checks a side's settings, and makes the files that its guests boot from. */
#include <string.h>

#include "guest/packing.h"
#include "guest/protocol.h"
#include "run/process.h"
#include "run/say.h"

static void pack_users_work(const struct machine *machine, const struct side *side)
{
	const struct words files = split_words(machine->settings[KEY_GUEST_FILES], ":");
	const struct words commands = side->settings.commands;

	/* Commands in CONFIG are not for every run: without a shell, they just fail. */
	if (!pack_shell(machine) && (side->command || *side->wrapper))
		reject(
		    "commands and wrappers need this machine's /bin/sh, which is not for "
		    "Linux on %s",
		    architecture_names[machine->architecture]);
	for (size_t i = 0; i < commands.count; i++)
		pack_command(strchr(commands.at[i], '=') + 1);
	pack_command(side->wrapper);
	for (size_t i = 0; i < files.count; i++)
		pack_tree(files.at[i], true);
}

static void pack_ours(const struct machine *machine, const char *source, const char *path)
{
	/* Cross-built, the dynamic ones have no loader here; their cases are skipped. */
	const bool optional =
	    matches_any(path, "*/tools/nothing-* */tools/tls-* " GUEST_CONFIG);
	struct bytes file;
	const char *problem = map_bytes(source, &file);
	const enum architecture built = elf_architecture(file);

	if (built && built != machine->architecture)
		reject(
		    "KERNEL=%s is for %s, but the probes are for %s: cross-build them, "
		    "and name them with BIN=",
		    machine->settings[KEY_KERNEL],
		    architecture_names[machine->architecture], architecture_names[built]);
	if (problem && !optional)
		reject("a guest needs %s, built for Linux: %s", source, problem);
	if (built && (problem = pack_libraries(source, file)) && !optional)
		reject("cannot find the libraries of %s (%s): build with LDFLAGS=-static",
		       source, problem);
	if (!problem)
		ramdisk_add(path, file);
	unmap_bytes(file);
}

static void pack_probes(const struct machine *machine)
{
	const struct probes *probes = machine->probes;

	for (const char **name = probes->names.at; *name; name++)
		pack_ours(machine, probe_path(probes, *name),
		          kept(GUEST_BIN "/%s", *name));
	pack_ours(machine, probes_tool(probes, "init"), "/init");
	for (const char *const *name = COMMAND("env", "nothing-static", "nothing-dynamic",
	                                       "tls-first.so", "tls-second.so");
	     *name; name++)
		pack_ours(machine, probes_tool(probes, *name),
		          kept(GUEST_BIN "/tools/%s", *name));
	for (const char *const *name = COMMAND("insmod", "modprobe", "rmmod"); *name;
	     name++)
		ramdisk_link(kept(GUEST_MODULE_TOOLS "/%s", *name), "/init");
}

static struct words modules_for(const char *filesystem)
{
	if (!strcmp(filesystem, "tmpfs"))
		return (struct words){0};
	if (matches_any(filesystem, "ext2 ext3"))
		filesystem = "ext4";
	if (matches_any(filesystem, "*fat msdos"))
		filesystem =
		    kept("nls_cp437 nls_ascii nls_iso8859_1 nls_utf8 %s", filesystem);
	return split_words(kept("virtio_pci virtio_blk %s", filesystem), " ");
}

static void pack_setup(const struct machine *machine)
{
	const struct words modules = modules_for(machine->filesystem);
	const char *directory = ramdisk_copy("."), *orders = "";

	for (size_t i = 0; i < modules.count; i++) {
		pack_module(machine, modules.at[i]);
		orders = kept("%smodule %s\n", orders, modules.at[i]);
	}
	if (!directory || strchr(directory, '\n') ||
	    is_selected(directory, "/dev /proc /sys"))
		directory = "";
	/* A counted guest leaps over idle time, so there it can settle for long. */
	orders = kept("%sscratch %s\ncd %s/\n%s\n", orders, machine->filesystem,
	              directory, machine->counting ? "batch\nsettle 10" : "settle 3");
	ramdisk_add(GUEST_SETUP, (struct bytes){(const uint8_t *)orders, strlen(orders)});
}

static uint64_t room_for(const char *setting, uint64_t least)
{
	uint64_t size;

	return parse_size(setting, 1, &size) ? max_u64(least, 2 * size) : least;
}

void make_machine(struct machine *machine, const struct side *side)
{
	const char *const *settings = side->settings.text;
	const uint64_t step = 256 * MIB;

	*machine = (struct machine){settings, &side->probes,
	                            !strcmp(settings[KEY_ACCEL], "count"),
	                            .disk_size = room_for(settings[KEY_DISK], 2 * GIB)};
	find_kernel(machine);
	machine->ramdisk = make_temporary(machine);
	make_disk(machine);
	find_qemu(machine);
	ramdisk_begin(fdopen(machine->ramdisk.fd, "w"));
	/* First, as a wrapper may give the probes other libraries. */
	pack_users_work(machine, side);
	pack_probes(machine);
	if (machine->config)
		pack_ours(machine, machine->config, GUEST_CONFIG);
	pack_setup(machine);
	/*
	 * The kernel holds the RAM disk twice while it unpacks it, into half of the
	 * memory at most. The steps are large, so that sides seldom differ.
	 */
	machine->memory =
	    room_for(settings[KEY_MEMORY], machine->counting ? GIB : 2 * GIB) +
	    3 * ramdisk_end() / step * step;
}
