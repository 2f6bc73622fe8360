/* What kind of file system a path is on. */
#include "os/mounts.h"
#include "os/os.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/vfs.h>

/* Needs no /proc, but cannot tell ext2, ext3 and ext4 apart. */
static const char *type_in(const struct statfs *status)
{
	static const struct {
		uint32_t magic;
		const char *type;
	} known[] = {
	    {0x01021994, "tmpfs"}, {0x858458f6, "ramfs"}, {0x0000ef53, "ext"},
	    {0x58465342, "xfs"},   {0x9123683e, "btrfs"}, {0x794c7630, "overlay"},
	    {0x00006969, "nfs"},   {0x2fc12fc1, "zfs"},   {0xf2f52010, "f2fs"},
	};

	for (size_t i = 0; i < COUNT(known); i++)
		if (known[i].magic == (uint32_t)status->f_type)
			return known[i].type;
	return "unknown";
}
#elif defined(__FreeBSD__) || defined(__OpenBSD__) || defined(__APPLE__)
#include <sys/param.h>

#include <sys/mount.h>
#define type_in(status) ((status)->f_fstypename)
#else
#include <sys/statvfs.h>
#define statfs statvfs
#ifdef __NetBSD__
#define type_in(status) ((status)->f_fstypename)
#else
#define type_in(status) "unknown"
#endif
#endif

/* A hole that is read through a mapping is a clean page, and needs no disk I/O. */
static bool clean_page_stays(int fd)
{
	struct rlimit file_size;

	if (getrlimit(RLIMIT_FSIZE, &file_size) || !file_size.rlim_cur ||
	    ftruncate(fd, 1))
		return false;
	char *map = mmap(NULL, 1, PROT_READ, MAP_SHARED, fd, 0);

	if (map == MAP_FAILED)
		return false;
	/* Unlike a load, this raises no signal if the file system is full. */
	(void)access(map, F_OK);
	return !munmap(map, 1) && !os_evict(fd) && os_cached_pages(fd, 1) == 1;
}

/* Whether a new file there has memory as its only home. It makes one to see. */
static bool never_evicts(const char *directory)
{
	char path[PATH_MAX] = "";
	const int fd = append(path, sizeof path, "%s/osgauge-page-XXXXXX", directory)
	                   ? mkstemp(path)
	                   : -1;

	if (fd < 0)
		return false;
	const bool stays = !unlink(path) && clean_page_stays(fd);

	close(fd);
	return stays;
}

/* An overlay names its upper directory by a path that a container cannot see. */
static struct short_text kind_of(const char *path)
{
	struct statfs status;
	struct short_text kind = {""};
	const char *type = statfs(path, &status) ? "unknown" : type_in(&status);

	append(kind.s, sizeof kind.s, "%s",
	       !strcmp(type, "overlay") && never_evicts(path) ? OS_OVERLAY_IN_MEMORY
	                                                      : type);
	return kind;
}

struct short_text os_filesystem_type(const char *path)
{
	struct short_text kind = kind_of(path);
	struct mount_line mount;

	if (strcmp(kind.s, OS_OVERLAY_IN_MEMORY) != 0 && mount_under(path, &mount))
		snprintf(kind.s, sizeof kind.s, "%s", mount.type);
	return kind;
}

bool os_filesystem_in_memory(const char *path)
{
	return matches_any(kind_of(path).s, "tmpfs ramfs mfs " OS_OVERLAY_IN_MEMORY);
}
