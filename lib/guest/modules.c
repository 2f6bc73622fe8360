/* An unpacked package or a build tree has no modules.dep, so the modules are asked. */
#include "guest/modules.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guest/host.h"
#include "guest/image.h"
#include "guest/protocol.h"
#include "run/say.h"

/* Links are not followed: "build" and "source" lead out of a kernel's modules. */
static void find_modules(const char *directory, struct words *files)
{
	DIR *listing = opendir(directory);

	for (const struct dirent *entry; listing && (entry = readdir(listing));) {
		char path[4096] = "";
		struct stat status;

		if (*entry->d_name == '.' ||
		    !append(path, sizeof path, "%s/%s", directory, entry->d_name))
			continue;
		if (matches_any(entry->d_name, "*.ko *.ko.gz *.ko.xz *.ko.zst"))
			add_word(files, kept("%s", path));
		else if (!lstat(path, &status) && S_ISDIR(status.st_mode))
			find_modules(path, files);
	}
	if (listing)
		closedir(listing);
}

/* As with depmod, one under "updates" replaces the kernel's own. */
static const char *module_file(struct modules *modules, const char *name)
{
	const char *found = NULL;

	if (modules->directory && !modules->searched)
		find_modules(modules->directory, &modules->files);
	modules->searched = true;
	for (size_t i = 0; i < modules->files.count; i++) {
		const char *path = modules->files.at[i];

		if (!strcmp(module_name(path), name) &&
		    (!found || strstr(path, "/updates/")))
			found = path;
	}
	return found;
}

static struct bytes read_module(const char *path, const char *scratch)
{
	struct bytes file;
	const char *problem = map_bytes(path, &file);

	if (unpacker_for(file)) {
		const struct temporary plain =
		    unpack(file, unpacker_for(file), scratch, path);

		unmap_bytes(file);
		problem = map_bytes(plain.path, &file);
		close(plain.fd);
	}
	if (problem || !elf_architecture(file))
		reject("%s: %s", path, problem ? problem : "not a kernel module");
	return file;
}

void pack_module(struct ramdisk *disk, struct modules *modules, const char *name)
{
	name = module_name(name);
	if (!dictionary_add_new(&modules->asked, name))
		return;
	const char *path = module_file(modules, name);

	if (!path)
		return;
	const struct bytes file = read_module(path, modules->scratch);
	const struct words needs = module_needs(file);

	ramdisk_add(disk, kept(GUEST_MODULE_FILES "/%s.ko", name), file);
	unmap_bytes(file);
	for (size_t i = 0; i < needs.count; i++)
		pack_module(disk, modules, needs.at[i]);
}
