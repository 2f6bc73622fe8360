#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guest/packing.h"
#include "run/say.h"

enum { DIRECTORY = 0040000, REGULAR = 0100000, LINK = 0120000, HEADER_SIZE = 110 };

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

static void pad(size_t length)
{
	disk.size += length + fwrite("\0\0\0", 1, -length % 4, disk.file);
}

static void write_entry(const char *name, unsigned mode, time_t modified,
                        struct bytes contents)
{
	const size_t name_size = strlen(name) + 1;

	if (disk.size + contents.size > GIB)
		reject("the guest's RAM disk is full: /%s takes it over %s", name,
		       size_text(GIB).s);
	/* Inode, mode, user, group, links, time, size, two devices, name, checksum. */
	fprintf(disk.file, "070701%08x%08x%016x%08x%08x%08zx%032x%08zx%08x%s%c",
	        disk.paths.count, mode, 0, 1, (uint32_t)modified, contents.size, 0,
	        name_size, 0, name, '\0');
	pad(HEADER_SIZE + name_size);
	fwrite(contents.at, 1, contents.size, disk.file);
	pad(contents.size);
	if (ferror(disk.file))
		give_up("write the RAM disk in SCRATCH");
}

static void add_entry(const char *path, unsigned mode, time_t modified,
                      struct bytes contents)
{
	if (!*path || ramdisk_has(path))
		return;
	add_entry(kept("%.*s", (int)(strrchr(path, '/') - path), path), DIRECTORY | 0755,
	          0, bytes_of(""));
	dictionary_add(&disk.paths, path);
	write_entry(path + 1, mode, modified, contents);
}

void ramdisk_add(const char *path, struct bytes contents)
{
	add_entry(path, REGULAR | 0755, 0, contents);
}

void ramdisk_link(const char *path, const char *target)
{
	add_entry(path, LINK | 0777, 0, bytes_of(target));
}

static bool copy_entry(const char *path, const struct stat *status)
{
	const unsigned permissions = status->st_mode & 0777;
	struct bytes file;

	if (S_ISDIR(status->st_mode))
		add_entry(path, DIRECTORY | permissions, status->st_mtime, bytes_of(""));
	if (!S_ISREG(status->st_mode) || ramdisk_has(path))
		return true;
	if (map_bytes(path, &file))
		return false;
	add_entry(path, REGULAR | permissions, status->st_mtime, file);
	unmap_bytes(file);
	return true;
}

/* Goes from a directory without links, "" for the root, along a path that exists. */
static const char *follow(const char *here, const char *path)
{
	const struct words steps = split_words(path, "/");

	here = *path == '/' ? "" : here;
	for (size_t i = 0; here && i < steps.count; i++) {
		const char *next = kept("%s/%s", here, steps.at[i]);
		char target[PATH_MAX] = "";
		struct stat status;

		if (!strcmp(steps.at[i], "..") && *here)
			here = kept("%.*s", (int)(strrchr(here, '/') - here), here);
		if (!strcmp(steps.at[i], "..") || !strcmp(steps.at[i], "."))
			continue;
		if (readlink(next, target, sizeof target - 1) > 0) {
			ramdisk_link(next, target);
			here = follow(here, target);
		} else {
			here = !lstat(next, &status) && copy_entry(next, &status) ? next
			                                                          : NULL;
		}
	}
	return here;
}

const char *ramdisk_copy(const char *path)
{
	char current[PATH_MAX] = "";

	/* This also rules out a loop of links. */
	if (access(path, F_OK) || (*path != '/' && !getcwd(current, sizeof current)))
		return NULL;
	return follow("", kept("%s/%s", current, path));
}

uint64_t ramdisk_end(void)
{
	write_entry("TRAILER!!!", 0, 0, bytes_of(""));
	if (fflush(disk.file))
		give_up("write the RAM disk in SCRATCH");
	dictionary_free(&disk.paths);
	return disk.size;
}
