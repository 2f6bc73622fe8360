#include "guest/disk.h"

#include <errno.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/words.h"
#include "run/process.h"
#include "run/say.h"

struct disk make_disk(const char *type, uint64_t size, const char *scratch)
{
	if (!*type || !strcmp(type, "tmpfs"))
		return (struct disk){.type = "tmpfs"};
	if (type[strspn(type, LETTERS_AND_DIGITS)])
		reject("GUEST_FS=%s: expected a file system, such as ext4", type);
	const char *mkfs = find_program(kept("mkfs.%s", type));

	if (!mkfs)
		reject("GUEST_FS=%s needs mkfs.%s: install it, or put it in PATH", type,
		       type);
	return (struct disk){type, mkfs, make_temporary(scratch), size};
}

const char *format_disk(const struct disk *disk)
{
	int status;

	/* Emptied first, so that mkfs finds nothing to ask about. */
	if (ftruncate(disk->file.fd, 0) || ftruncate(disk->file.fd, (off_t)disk->size))
		return kept("cannot make the scratch disk in SCRATCH: %s",
		            strerror(errno));
	const struct words lines = split_words(
	    output_of(COMMAND(disk->mkfs, disk->file.path), true, &status), "\n");

	if (is_host_full(disk))
		return "cannot make the scratch disk: SCRATCH is full";
	return status
	           ? kept("%s failed: %s", strrchr(disk->mkfs, '/') + 1,
	                  lines.count ? lines.at[lines.count - 1] : "it did not say why")
	           : NULL;
}

bool is_host_full(const struct disk *disk)
{
	struct statvfs space;

	return disk->mkfs && !fstatvfs(disk->file.fd, &space) && space.f_blocks &&
	       (uint64_t)space.f_bavail * space.f_frsize < MIB;
}
