/* The mount and disk under the scratch directory, and the network's drivers. */
#include "os/describe/facts.h"
#include "os/mounts.h"

#include <libgen.h>
#include <string.h>
#include <unistd.h>
#ifdef __FreeBSD__
#include <sys/param.h>

#include <sys/mount.h>
#endif

enum { MAX_STACKED = 8 };

/* The last parts of where the links that match point, each once. */
static const char *link_text(const char *pattern)
{
	const struct words links = find_files(pattern);
	struct words names = {0};

	for (size_t i = 0; i < links.count; i++) {
		char *target = lasting(SYSFILE_PATH, 1);

		if (readlink(kept("%s%s", sysfile_root, links.at[i]), target,
		             SYSFILE_PATH - 1) > 0)
			add_once(&names, kept("%s", basename(target)));
	}
	return join_words(&names, " ");
}

/* From a partition to its disk, and from LVM, RAID or dm-crypt to their first. */
static const char *lowest_disk(const char *disk, struct words *layers)
{
	while (layers->count < MAX_STACKED) {
		if (*sysfile_line(disk, "partition").s)
			disk = kept("%s/..", disk);
		const struct words below = find_files(kept("%s/slaves/*", disk));
		const char *raid = file_text(kept("%s/md/level", disk));

		if (!below.count)
			break;
		add_word(layers, *raid ? raid : "dm");
		disk = below.at[0];
	}
	return disk;
}

static const char *disk_driver(const char *disk)
{
	static const char *const virtual[][2] = {
	    {"DEVNAME=zram", "zram"}, {"DEVNAME=ram", "brd"}, {"DEVNAME=loop", "loop"}};
	const char *driver = link_text(kept("%s/device/driver", disk));
	const char *events = whole_file(kept("%s/uevent", disk));

	for (size_t i = 0; i < COUNT(virtual); i++)
		if (strstr(events, virtual[i][0]))
			return virtual[i][1];
	return *driver ? driver : link_text(kept("%s/device/device/driver", disk));
}

static void describe_disk(const struct mount_line *mount)
{
	const char *disk = kept("/sys/dev/block/%s", mount->device);
	struct words layers = {0};

	/* Btrfs gives its mounts device numbers of their own. */
	if (!find_files(disk).count && starts_with(mount->source, "/dev/")) {
		const char *target = link_text(mount->source);

		disk = kept("/sys/class/block/%s",
		            *target ? target : strrchr(mount->source, '/') + 1);
	}
	disk = lowest_disk(disk, &layers);
	add_word(&layers, disk_driver(disk));
	if (*disk_driver(disk))
		fact("disk_driver", join_words(&layers, " on "));
	fact("io_scheduler", file_text(kept("%s/queue/scheduler", disk)));
	fact("disk_rotational", sysfile_line(disk, "queue/rotational").s);
	fact("disk_cache", sysfile_line(disk, "queue/write_cache").s);
	fact("disk_read_ahead_kb", sysfile_line(disk, "queue/read_ahead_kb").s);
}

static void describe_mount(const char *scratch)
{
#ifdef __FreeBSD__
	struct statfs mount;

	if (!statfs(scratch, &mount))
		fact("mount_options",
		     kept("%s%s%s%s%s%s", mount.f_flags & MNT_RDONLY ? "ro" : "rw",
		          mount.f_flags & MNT_SYNCHRONOUS ? ",sync" : "",
		          mount.f_flags & MNT_ASYNC ? ",async" : "",
		          mount.f_flags & MNT_NOATIME ? ",noatime" : "",
		          mount.f_flags & MNT_SOFTDEP ? ",soft-updates" : "",
		          mount.f_flags & MNT_SUJ ? ",journaled" : ""));
#endif
	struct mount_line line;

	if (!mount_under(scratch, &line))
		return;
	/* Both lists begin with "rw" or "ro". */
	const struct words options = split_words(
	    kept("%s%s", line.flags, line.options + strcspn(line.options, ",")), ",");

	describe_options("mount_options", join_words(&options, " "));
	describe_disk(&line);
}

void describe_devices(const char *scratch)
{
	describe_mount(scratch);
	/* Drivers only: an interface's name can hold its address. */
	fact("net_drivers", link_text("/sys/class/net/*/device/driver"));
	if (find_files("/sys/class/net/*").count)
		fact("net_drivers", "none");
}
