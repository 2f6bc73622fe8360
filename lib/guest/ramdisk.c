#include "guest/ramdisk.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/words.h"
#include "run/say.h"

enum { DIRECTORY = 0040000, REGULAR = 0100000, LINK = 0120000, HEADER_SIZE = 110 };

static struct bytes bytes_of(const char *text)
{
	return (struct bytes){(const uint8_t *)text, strlen(text)};
}

static void pad(struct ramdisk *disk, size_t length)
{
	disk->size += length + fwrite("\0\0\0", 1, -length % 4, disk->file);
}

static void write_entry(struct ramdisk *disk, const char *name, unsigned mode,
                        time_t modified, struct bytes contents)
{
	const size_t name_size = strlen(name) + 1;

	if (disk->size + contents.size > MAX_RAMDISK)
		reject("the guest's RAM disk is full: /%s takes it over %s", name,
		       size_text(MAX_RAMDISK).s);
	/* Inode, mode, user, group, links, time, size, two devices, name, checksum. */
	fprintf(disk->file, "070701%08x%08x%016x%08x%08x%08zx%032x%08zx%08x%s%c",
	        disk->paths.count, mode, 0, 1, (uint32_t)modified, contents.size, 0,
	        name_size, 0, name, '\0');
	pad(disk, HEADER_SIZE + name_size);
	fwrite(contents.at, 1, contents.size, disk->file);
	pad(disk, contents.size);
	if (ferror(disk->file))
		give_up("write the RAM disk in SCRATCH");
}

static void add_entry(struct ramdisk *disk, const char *path, unsigned mode,
                      time_t modified, struct bytes contents)
{
	if (!*path || dictionary_find(&disk->paths, path) != NOT_FOUND)
		return;
	add_entry(disk, kept("%.*s", (int)(strrchr(path, '/') - path), path),
	          DIRECTORY | 0755, 0, bytes_of(""));
	dictionary_add(&disk->paths, path);
	write_entry(disk, path + 1, mode, modified, contents);
}

void ramdisk_add(struct ramdisk *disk, const char *path, struct bytes contents)
{
	add_entry(disk, path, REGULAR | 0755, 0, contents);
}

void ramdisk_link(struct ramdisk *disk, const char *path, const char *target)
{
	add_entry(disk, path, LINK | 0777, 0, bytes_of(target));
}

static bool copy_entry(struct ramdisk *disk, const char *path, const struct stat *status)
{
	const unsigned permissions = status->st_mode & 0777;
	struct bytes file;

	if (S_ISDIR(status->st_mode))
		add_entry(disk, path, DIRECTORY | permissions, status->st_mtime,
		          bytes_of(""));
	if (!S_ISREG(status->st_mode) || dictionary_find(&disk->paths, path) != NOT_FOUND)
		return true;
	if (map_bytes(path, &file))
		return false;
	add_entry(disk, path, REGULAR | permissions, status->st_mtime, file);
	unmap_bytes(file);
	return true;
}

/* Goes from a directory without links, "" for the root, along a path that exists. */
static const char *follow(struct ramdisk *disk, const char *here, const char *path)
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
			ramdisk_link(disk, next, target);
			here = follow(disk, here, target);
		} else {
			here = !lstat(next, &status) && copy_entry(disk, next, &status)
			           ? next
			           : NULL;
		}
	}
	return here;
}

const char *ramdisk_copy(struct ramdisk *disk, const char *path)
{
	char current[PATH_MAX] = "";

	/* This also rules out a loop of links. */
	if (access(path, F_OK) || (*path != '/' && !getcwd(current, sizeof current)))
		return NULL;
	return follow(disk, "", kept("%s/%s", current, path));
}

void ramdisk_end(struct ramdisk *disk)
{
	write_entry(disk, "TRAILER!!!", 0, 0, bytes_of(""));
	if (fflush(disk->file))
		give_up("write the RAM disk in SCRATCH");
	dictionary_free(&disk->paths);
}
