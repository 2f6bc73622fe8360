#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guest/packing.h"
#include "run/say.h"

static struct {
	FILE *file;
	uint64_t size;
	struct dictionary paths;
} disk;

void ramdisk_begin(FILE *file)
{
	if (!file)
		give_up("create the RAM disk in SCRATCH");
	disk.file = file;
	disk.size = 0;
}

bool ramdisk_has(const char *path)
{
	return dictionary_find(&disk.paths, path) != NOT_FOUND;
}

static struct bytes bytes_of(const char *text)
{
	return (struct bytes){(const uint8_t *)text, strlen(text)};
}

static void write_entry(const char *name, unsigned mode, time_t modified,
                        struct bytes contents)
{
	if (disk.size + contents.size > GIB)
		reject("the guest's RAM disk is full: /%s takes it over %s", name,
		       size_text(GIB).s);
	/* Inode, mode, user, group, links, time, size, two devices, name, checksum. */
	disk.size += (size_t)fprintf(disk.file,
	                             "070701%08x%08x%016x%08x%08x%08zx%032x%08zx%08x%s%c",
	                             disk.paths.count, mode, 0, 1, (uint32_t)modified,
	                             contents.size, 0, strlen(name) + 1, 0, name, '\0');
	disk.size += fwrite("\0\0\0", 1, -disk.size % 4, disk.file);
	disk.size += fwrite(contents.at, 1, contents.size, disk.file);
	disk.size += fwrite("\0\0\0", 1, -disk.size % 4, disk.file);
	if (ferror(disk.file))
		give_up("write the RAM disk in SCRATCH");
}

static const char *parent_of(const char *path)
{
	return kept("%.*s", (int)(strrchr(path, '/') - path), path);
}

static void add_entry(const char *path, unsigned mode, time_t modified,
                      struct bytes contents)
{
	if (!*path || ramdisk_has(path))
		return;
	add_entry(parent_of(path), S_IFDIR | 0755, 0, bytes_of(""));
	dictionary_add(&disk.paths, path);
	write_entry(path + 1, mode, modified, contents);
}

void ramdisk_add(const char *path, struct bytes contents)
{
	add_entry(path, S_IFREG | 0755, 0, contents);
}

void ramdisk_link(const char *path, const char *target)
{
	add_entry(path, S_IFLNK | 0777, 0, bytes_of(target));
}

static bool copy_entry(const char *path)
{
	struct bytes file = bytes_of("");
	struct stat status;

	if (ramdisk_has(path))
		return true;
	if (lstat(path, &status) || (S_ISREG(status.st_mode) && map_bytes(path, &file)))
		return false;
	if (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))
		add_entry(path, status.st_mode & (S_IFMT | 0777), status.st_mtime, file);
	unmap_bytes(file);
	return true;
}

/* Goes along an absolute path that exists. The root is "". */
static const char *follow(const char *path)
{
	const char *step = strrchr(path, '/');
	const char *here = step ? follow(parent_of(path)) : "";
	char target[PATH_MAX] = "";

	if (!step || !here || matches_any(step, "/ /."))
		return here;
	if (!strcmp(step, "/.."))
		return *here ? parent_of(here) : here;
	path = kept("%s%s", here, step);
	if (readlink(path, target, sizeof target - 1) <= 0)
		return copy_entry(path) ? path : NULL;
	ramdisk_link(path, target);
	return follow(kept("%s/%s", *target == '/' ? "" : here, target));
}

const char *ramdisk_copy(const char *path)
{
	char current[PATH_MAX] = "";

	/* This also rules out a loop of links. */
	if (access(path, F_OK) || (*path != '/' && !getcwd(current, sizeof current)))
		return NULL;
	return follow(kept("%s/%s", current, path));
}

uint64_t ramdisk_end(void)
{
	write_entry("TRAILER!!!", 0, 0, bytes_of(""));
	if (fflush(disk.file))
		give_up("write the RAM disk in SCRATCH");
	dictionary_free(&disk.paths);
	return disk.size;
}
