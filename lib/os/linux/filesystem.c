#define _GNU_SOURCE
#include "os/os.h"
#include "os/sysfile.h"

#include <fcntl.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

/* Needs no /proc, but cannot tell ext2, ext3 and ext4 apart. */
static const char *type_by_magic(const char *path)
{
	static const struct {
		uint32_t magic;
		const char *type;
	} known[] = {
	    {0x01021994, "tmpfs"}, {0x858458f6, "ramfs"}, {0x0000ef53, "ext"},
	    {0x58465342, "xfs"},   {0x9123683e, "btrfs"}, {0x794c7630, "overlay"},
	    {0x00006969, "nfs"},   {0x2fc12fc1, "zfs"},   {0xf2f52010, "f2fs"},
	};
	struct statfs status;

	if (statfs(path, &status) == 0)
		for (size_t i = 0; i < COUNT(known); i++)
			if (known[i].magic == (uint32_t)status.f_type)
				return known[i].type;
	return "unknown";
}

/* Asking the kernel is right even with links, bind mounts and stacked mounts. */
static bool mount_id(const char *path, uint64_t *id)
{
	const int fd = open(path, O_PATH | O_CLOEXEC);
	char name[16];

	if (fd < 0)
		return false;
	snprintf(name, sizeof name, "%d", fd);
	const bool found = sysfile_amount("/proc/self/fdinfo", name, "mnt_id", id);
	close(fd);
	return found;
}

static bool find_mount(uint64_t id, struct sysfile_mount *mount)
{
	FILE *mountinfo = sysfile_open("/proc/self/mountinfo");
	bool found = false;

	if (!mountinfo)
		return false;
	while (!found && sysfile_next_mount(mountinfo, mount))
		found = mount->id == id;
	fclose(mountinfo);
	return found;
}

void os_filesystem_type(const char *path, char *type, size_t size)
{
	struct sysfile_mount mount;
	uint64_t id;
	const bool listed = mount_id(path, &id) && find_mount(id, &mount);

	snprintf(type, size, "%s", listed ? mount.type : type_by_magic(path));
}

bool os_filesystem_in_memory(const char *path)
{
	const char *type = type_by_magic(path);

	return !strcmp(type, "tmpfs") || !strcmp(type, "ramfs");
}
