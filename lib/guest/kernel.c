#include "guest/kernel.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guest/host.h"
#include "guest/image.h"
#include "run/process.h"
#include "run/say.h"

/* A unified image may hold a zboot image, and be compressed itself. */
static struct image unwrap(const char *path, const char *scratch, struct kernel *kernel)
{
	enum { MOST_LAYERS = 4 };

	kernel->image = path;
	for (int layer = 0; layer < MOST_LAYERS; layer++) {
		struct bytes file;
		const char *problem = map_bytes(kernel->image, &file);
		const struct image image = read_image(file);

		if (problem || image.problem)
			reject("KERNEL=%s: %s%s", path, layer ? "once unpacked: " : "",
			       problem ? problem : image.problem);
		if (image.contents.size)
			kernel->image = unpack(image.contents, image.unpacker, scratch,
			                       kept("KERNEL=%s", path))
			                    .path;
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
static void look_beside(const char *path, const char *release, struct kernel *kernel)
{
	const char *directory = dirname(kept("%s", path));
	const char *suffix = strchr(basename(kept("%s", path)), '-');

	if (matches_any(directory, "*/arch/*/boot")) {
		kernel->modules = kept("%s/../../..", directory);
		kernel->config = config_in_tree(kernel->modules, path);
		return;
	}
	if (matches_any(directory, "*/lib/modules/*"))
		kernel->modules = directory;
	else if (*release)
		kernel->modules = first_readable(
		    COMMAND(kept("%s/../lib/modules/%s", directory, release),
		            kept("%s/../usr/lib/modules/%s", directory, release),
		            kept("/lib/modules/%s", release)));
	kernel->config = first_readable(
	    COMMAND(kept("%s/config%s", directory, suffix ? suffix : "-"),
	            kept("%s/config-%s", directory, release),
	            kernel->modules ? kept("%s/config", kernel->modules) : NULL));
}

struct kernel find_kernel(const char *path, const char *modules, const char *scratch)
{
	struct kernel kernel = {0};
	const struct image image = unwrap(path, scratch, &kernel);
	char *real_path = realpath(path, NULL);
	struct stat status;

	if (!real_path)
		give_up("find KERNEL's directory");
	kernel.architecture = image.architecture;
	look_beside(real_path, image.release, &kernel);
	free(real_path);
	if (*modules && (stat(modules, &status) || !S_ISDIR(status.st_mode)))
		reject("GUEST_MODULES=%s: not a directory", modules);
	if (*modules)
		kernel.modules = modules;
	return kernel;
}
