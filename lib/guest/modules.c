/* An unpacked package or a build tree has no modules.dep, so the modules are asked. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guest/packing.h"
#include "guest/protocol.h"
#include "run/say.h"

/*
 * As with depmod, one under "updates" replaces the kernel's own. Links are not followed:
 * "build" and "source" lead out of a kernel's modules.
 */
static void find_modules(const char *directory, struct dictionary *files)
{
	struct stat status;

	for (const char **path = paths_in(directory).at; path && *path; path++) {
		if (matches_any(*path, "*.ko *.ko.gz *.ko.xz *.ko.zst")) {
			const char **file =
			    dictionary_data(files, module_name(*path), sizeof *file);

			if (!*file || strstr(*path, "/updates/"))
				*file = *path;
		} else if (strrchr(*path, '/')[1] != '.' && !lstat(*path, &status) &&
		           S_ISDIR(status.st_mode)) {
			find_modules(*path, files);
		}
	}
}

static const char *module_file(const char *directory, const char *name)
{
	static struct dictionary files;
	static const char *searched;

	if (directory != searched) {
		dictionary_free(&files);
		find_modules(searched = directory, &files);
	}
	return *(const char **)dictionary_data(&files, name, sizeof(char *));
}

void pack_module(const struct machine *machine, const char *name)
{
	const char *packed = kept(GUEST_MODULE_FILES "/%s.ko", module_name(name));
	const char *path =
	    machine->modules ? module_file(machine->modules, module_name(name)) : NULL;
	struct bytes file;

	if (!path || ramdisk_has(packed))
		return;
	const char *problem = map_bytes(path, &file);

	if (unpacker_for(file)) {
		const struct temporary plain = unpack(machine, file, path);

		unmap_bytes(file);
		problem = map_bytes(plain.path, &file);
		close(plain.fd);
	}
	if (problem || !elf_architecture(file))
		reject("%s: %s", path, problem ? problem : "not a kernel module");
	ramdisk_add(packed, file);
	for (const char **need = module_needs(file).at; need && *need; need++)
		pack_module(machine, *need);
	unmap_bytes(file);
}
