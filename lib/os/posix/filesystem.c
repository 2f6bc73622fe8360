#include "os/os.h"

#include <stdio.h>
#include <string.h>

#if defined(__FreeBSD__) || defined(__OpenBSD__) || defined(__APPLE__)
#include <sys/param.h>

#include <sys/mount.h>

void os_filesystem_type(const char *path, char *type, size_t size)
{
	struct statfs status;

	snprintf(type, size, "%s",
	         statfs(path, &status) ? "unknown" : status.f_fstypename);
}
#elif defined(__NetBSD__)
#include <sys/statvfs.h>

void os_filesystem_type(const char *path, char *type, size_t size)
{
	struct statvfs status;

	snprintf(type, size, "%s",
	         statvfs(path, &status) ? "unknown" : status.f_fstypename);
}
#elif defined(__linux__)
#include <sys/vfs.h>

#define TMPFS_MAGIC 0x01021994

/* Only enough to keep memory from passing for a disk. */
void os_filesystem_type(const char *path, char *type, size_t size)
{
	struct statfs status;
	const bool tmpfs = !statfs(path, &status) && status.f_type == TMPFS_MAGIC;

	snprintf(type, size, "%s", tmpfs ? "tmpfs" : "unknown");
}
#else
void os_filesystem_type(const char *path, char *type, size_t size)
{
	(void)path;
	snprintf(type, size, "unknown");
}
#endif

bool os_filesystem_in_memory(const char *path)
{
	char type[32];

	os_filesystem_type(path, type, sizeof type);
	return !strcmp(type, "tmpfs") || !strcmp(type, "mfs");
}
