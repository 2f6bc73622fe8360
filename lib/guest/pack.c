#include "guest/pack.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "guest/kernel.h"
#include "guest/programs.h"
#include "guest/protocol.h"
#include "run/process.h"
#include "run/say.h"

static const char *find_qemu(const char *given, enum architecture architecture)
{
	const char *path = find_program(*given ? given : qemu_name(architecture));

	if (path)
		return path;
	if (*given)
		reject("QEMU=%s: no such program", given);
	reject("KERNEL= needs %s: install QEMU (Debian: %s), or name it with QEMU=",
	       qemu_name(architecture),
	       architecture == ARM64 ? "qemu-system-arm" : "qemu-system-x86");
}

/* The shell text of its commands and their preparations. */
static struct words commands_of(const struct side *side)
{
	const struct words variables = side->variables;
	struct words texts = {0};

	for (size_t i = 0; i < variables.count; i++)
		if (matches_any(variables.at[i], "OSGAUGE_CMD_*=?* OSGAUGE_PREPARE_*=?*"))
			add_word(&texts, strchr(variables.at[i], '=') + 1);
	if (*side->wrapper)
		add_word(&texts, side->wrapper);
	return texts;
}

static void pack_users_work(struct packing *packing, const struct side *side)
{
	const struct words commands = commands_of(side);
	const struct words files = split_words(side->settings.text[KEY_GUEST_FILES], ":");

	/* Commands in CONFIG are not for every run: without a shell, they just fail. */
	if (!pack_shell(packing) && (side->command || *side->wrapper))
		reject(
		    "commands and wrappers need this machine's /bin/sh, which is not for "
		    "Linux on %s",
		    architecture_names[packing->architecture]);
	for (size_t i = 0; i < commands.count; i++)
		pack_command(packing, commands.at[i]);
	for (size_t i = 0; i < files.count; i++)
		pack_files(packing, files.at[i]);
}

static void pack_ours(struct packing *packing, const struct side *side,
                      const char *source, const char *path)
{
	/* Cross-built, the dynamic ones have no loader here; their cases are skipped. */
	const bool optional = matches_any(path, "*/tools/nothing-* */tools/tls-*");
	struct bytes file;
	const char *problem = map_bytes(source, &file);
	const enum architecture built = elf_architecture(file);

	if (built && built != packing->architecture)
		reject(
		    "KERNEL=%s is for %s, but the probes are for %s: cross-build them, "
		    "and name them with BIN=",
		    side->settings.text[KEY_KERNEL],
		    architecture_names[packing->architecture], architecture_names[built]);
	if (problem && !optional)
		reject("a guest needs %s, built for Linux: %s", source, problem);
	if (built && (problem = pack_libraries(packing, source, file)) && !optional)
		reject("cannot find the libraries of %s (%s): build with LDFLAGS=-static",
		       source, problem);
	if (!problem)
		ramdisk_add(&packing->disk, path, file);
	unmap_bytes(file);
}

static void pack_probes(struct packing *packing, const struct side *side)
{
	const struct probes *probes = &side->probes;

	for (const char **name = probes->names.at; *name; name++)
		pack_ours(packing, side, probe_path(probes, *name),
		          kept(GUEST_BIN "/%s", *name));
	pack_ours(packing, side, probes_tool(probes, "init"), "/init");
	for (const char *const *name = COMMAND("env", "nothing-static", "nothing-dynamic",
	                                       "tls-first.so", "tls-second.so");
	     *name; name++)
		pack_ours(packing, side, probes_tool(probes, *name),
		          kept(GUEST_BIN "/tools/%s", *name));
	for (const char *const *name = COMMAND("insmod", "modprobe", "rmmod"); *name;
	     name++)
		ramdisk_link(&packing->disk, kept(GUEST_MODULE_TOOLS "/%s", *name),
		             "/init");
}

static void pack_config(struct ramdisk *disk, const char *path)
{
	struct bytes file;

	if (!path || map_bytes(path, &file))
		return;
	ramdisk_add(disk, GUEST_CONFIG, file);
	unmap_bytes(file);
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

static void pack_setup(struct packing *packing, const char *filesystem, bool counting)
{
	const struct words modules = modules_for(filesystem);
	const char *directory = ramdisk_copy(&packing->disk, "."), *orders = "";

	for (size_t i = 0; i < modules.count; i++) {
		pack_module(&packing->disk, &packing->modules, modules.at[i]);
		orders = kept("%smodule %s\n", orders, modules.at[i]);
	}
	if (!directory || strchr(directory, '\n') ||
	    is_selected(directory, "/dev /proc /sys"))
		directory = "";
	/* A counted guest leaps over idle time, so there it is cheap. */
	orders = kept("%sscratch %s\ncd %s/\nsettle %d\n", orders, filesystem, directory,
	              counting ? 10 : 3);
	ramdisk_add(&packing->disk, GUEST_SETUP,
	            (struct bytes){(const uint8_t *)orders, strlen(orders)});
}

static uint64_t size_setting(const struct side *side, enum key key)
{
	uint64_t size;

	return parse_size(side->settings.text[key], 1, &size) ? size : 0;
}

/*
 * The kernel holds the RAM disk twice while it unpacks it, into half of the memory at
 * most. The steps are large, so that sides seldom differ.
 */
static uint64_t memory_for(const struct side *side, bool counting, uint64_t ramdisk)
{
	const uint64_t step = 256 * MIB;

	return max_u64(counting ? GIB : 2 * GIB, 2 * size_setting(side, KEY_MEMORY)) +
	       3 * ramdisk / step * step;
}

static const char *version_of(const char *qemu)
{
	int status;
	const char *text = output_of(COMMAND(qemu, "--version"), true, &status);

	text += strcspn(text, "0123456789\n");
	return trimmed(text, strcspn(text, " \n"));
}

struct machine pack_guest(const struct side *side)
{
	const char *const *settings = side->settings.text;
	const char *scratch = settings[KEY_SCRATCH];
	const struct kernel kernel =
	    find_kernel(settings[KEY_KERNEL], settings[KEY_GUEST_MODULES], scratch);
	const struct temporary ramdisk = make_temporary(scratch);
	struct machine machine = {
	    .architecture = kernel.architecture,
	    .accel = settings[KEY_ACCEL],
	    .qemu = find_qemu(settings[KEY_QEMU], kernel.architecture),
	    .kernel = kernel.image,
	    .ramdisk = ramdisk.path,
	    .boot = settings[KEY_BOOT],
	    .cpu = settings[KEY_GUEST_CPU],
	    .disk =
	        make_disk(settings[KEY_GUEST_FS],
	                  max_u64(2 * GIB, 2 * size_setting(side, KEY_DISK)), scratch)};
	struct packing packing = {
	    .disk.file = fdopen(ramdisk.fd, "w"),
	    .modules = {.directory = kernel.modules, .scratch = scratch},
	    .architecture = kernel.architecture};

	if (!packing.disk.file)
		give_up("create the RAM disk in SCRATCH");
	machine.version = version_of(machine.qemu);
	if (is_counting(&machine))
		machine.count = prepare_count(machine.qemu, machine.version,
		                              side->probes.own, scratch);
	/* First, as a wrapper may give the probes other libraries. */
	pack_users_work(&packing, side);
	pack_probes(&packing, side);
	pack_config(&packing.disk, kernel.config);
	pack_setup(&packing, machine.disk.type, is_counting(&machine));
	ramdisk_end(&packing.disk);
	dictionary_free(&packing.examined);
	dictionary_free(&packing.modules.asked);
	machine.memory = memory_for(side, is_counting(&machine), packing.disk.size);
	return machine;
}
