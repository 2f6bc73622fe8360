/* A kernel that QEMU can boot, and the files that came with it. */
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guest/machine.h"
#include "run/process.h"
#include "run/say.h"

/* A unified image may hold a zboot image, and be compressed itself. */
static struct image unwrap(struct machine *machine, const char *path)
{
	enum { MOST_LAYERS = 4 };

	machine->kernel = path;
	for (int layer = 0; layer < MOST_LAYERS; layer++) {
		struct bytes file;
		const char *problem = map_bytes(machine->kernel, &file);
		const struct image image = read_image(file);

		if (problem || image.problem)
			reject("KERNEL=%s: %s%s", path, layer ? "once unpacked: " : "",
			       problem ? problem : image.problem);
		if (image.contents.size)
			machine->kernel =
			    unpack(machine, image.contents, kept("KERNEL=%s", path)).path;
		unmap_bytes(file);
		if (image.architecture)
			return image;
	}
	reject("KERNEL=%s: packed too many times over", path);
}

static const char *first_readable(const char *const paths[])
{
	while (*paths && access(*paths, R_OK))
		paths++;
	return *paths;
}

/* A configuration that is newer than the image may not be the image's. */
static const char *config_in_tree(const char *tree, const char *path)
{
	const char *config = kept("%s/.config", tree);
	struct stat image_status, config_status;

	return !stat(path, &image_status) && !stat(config, &config_status) &&
	               config_status.st_mtime <= image_status.st_mtime
	           ? config
	           : NULL;
}

/* The image is in a build tree, among its modules, or in a /boot. */
static void look_beside(struct machine *machine, const char *path, const char *release)
{
	const char *directory = dirname(kept("%s", path));
	const char *suffix = strchr(basename(kept("%s", path)), '-');

	if (matches_any(directory, "*/arch/*/boot")) {
		machine->modules = kept("%s/../../..", directory);
		machine->config = config_in_tree(machine->modules, path);
		return;
	}
	if (matches_any(directory, "*/lib/modules/*"))
		machine->modules = directory;
	else if (*release)
		machine->modules = first_readable(
		    COMMAND(kept("%s/../lib/modules/%s", directory, release),
		            kept("%s/../usr/lib/modules/%s", directory, release),
		            kept("/lib/modules/%s", release)));
	machine->config = first_readable(
	    COMMAND(kept("%s/config%s", directory, suffix ? suffix : "-"),
	            kept("%s/config-%s", directory, release),
	            machine->modules ? kept("%s/config", machine->modules) : NULL));
}

void find_kernel(struct machine *machine)
{
	const char *path = machine->settings[KEY_KERNEL];
	const char *modules = machine->settings[KEY_GUEST_MODULES];
	const struct image image = unwrap(machine, path);

	if (!(path = keep(realpath(path, NULL))))
		give_up("find KERNEL's directory");
	machine->architecture = image.architecture;
	look_beside(machine, path, image.release);
	if (*modules && !is_directory(modules))
		reject("GUEST_MODULES=%s: not a directory", modules);
	if (*modules)
		machine->modules = modules;
}
