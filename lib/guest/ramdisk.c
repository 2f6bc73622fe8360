#include "guest/ramdisk.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/words.h"

enum { DIRECTORY = 0040755, PROGRAM = 0100755, HEADER_SIZE = 110 };

static void pad(FILE *file, size_t length)
{
	fwrite("\0\0\0", 1, -length % 4, file);
}

static void begin_entry(struct ramdisk *disk, const char *name, unsigned mode,
                        size_t size)
{
	const size_t name_size = strlen(name) + 1;

	/* Inode, mode, user, group, links, time, size, two devices, name, checksum. */
	fprintf(disk->file, "070701%08x%08x%016x%08x%08x%08zx%032x%08zx%08x%s%c",
	        disk->paths.count, mode, 0, 1, 0, size, 0, name_size, 0, name, '\0');
	pad(disk->file, HEADER_SIZE + name_size);
}

static bool is_new(struct ramdisk *disk, const char *path)
{
	const uint32_t known = disk->paths.count;

	return dictionary_add(&disk->paths, path) == known;
}

static bool copy_in(struct ramdisk *disk, const char *path, FILE *source)
{
	char block[BUFSIZ];
	struct stat status;

	if (fstat(fileno(source), &status))
		return false;
	begin_entry(disk, path + 1, PROGRAM, (size_t)status.st_size);
	errno = EAGAIN; /* if it shrinks meanwhile */
	for (size_t left = (size_t)status.st_size, got; left; left -= got) {
		got = fread(block, 1, min_u64(left, sizeof block), source);
		if (!got)
			return false;
		fwrite(block, 1, got, disk->file);
	}
	pad(disk->file, (size_t)status.st_size);
	return true;
}

bool ramdisk_add(struct ramdisk *disk, const char *path, const char *source)
{
	if (!is_new(disk, path))
		return true;
	for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
		const char *directory = kept("%.*s", (int)(slash - path), path);

		if (is_new(disk, directory))
			begin_entry(disk, directory + 1, DIRECTORY, 0);
	}
	FILE *file = fopen(source, "rb");
	const bool copied = file && copy_in(disk, path, file);

	if (file)
		fclose(file);
	return copied;
}

void ramdisk_end(struct ramdisk *disk)
{
	begin_entry(disk, "TRAILER!!!", 0, 0);
	dictionary_free(&disk->paths);
}
