/* The mount and disk under the scratch directory, and the network's drivers. */
#include "os/describe/facts.h"
#include "os/mounts.h"

#include <string.h>
#include <unistd.h>

enum { MAX_STACKED = 8 };

static const char *last_part(const char *path)
{
	return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

/* The last part of where the link DIRECTORY/NAME points; or empty. */
static const char *link_name(const char *directory, const char *name)
{
	char *target = lasting(SYSFILE_PATH, 1);

	return readlink(kept("%s%s/%s", sysfile_root, directory, name), target,
	                SYSFILE_PATH - 1) > 0
	           ? last_part(target)
	           : "";
}

/* From a partition to its disk, and from LVM, RAID or dm-crypt to their first. */
static const char *lowest_disk(const char *disk, struct words *layers)
{
	while (layers->count < MAX_STACKED) {
		if (*file_text(disk, "partition"))
			disk = kept("%s/..", disk);
		const struct words below = find_files(kept("%s/slaves/*", disk));
		const char *raid = file_text(disk, "md/level");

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
	const char *driver = link_name(disk, "device/driver");
	FILE *events = sysfile_open(kept("%s/uevent", disk));
	struct long_text line;

	while (sysfile_next_line(events, &line))
		for (size_t i = 0; i < COUNT(virtual); i++)
			if (starts_with(line.s, virtual[i][0]))
				driver = virtual[i][1];
	return *driver ? driver : link_name(disk, "device/device/driver");
}

static void describe_disk(const struct mount_line *mount, os_fact *fact)
{
	const char *disk = kept("/sys/dev/block/%s", mount->device);
	const char *target = link_name("", mount->source);
	struct words layers = {0};

	/* Btrfs gives its mounts device numbers of their own. */
	if (!find_files(disk).count && starts_with(mount->source, "/dev/"))
		disk = kept("/sys/class/block/%s",
		            *target ? target : last_part(mount->source));
	disk = lowest_disk(disk, &layers);
	add_word(&layers, disk_driver(disk));
	if (*disk_driver(disk))
		fact("disk_driver", join_words(&layers, " on "));
	fact("io_scheduler", file_text(disk, "queue/scheduler"));
	fact("disk_rotational", file_text(disk, "queue/rotational"));
	fact("disk_cache", file_text(disk, "queue/write_cache"));
	fact("disk_read_ahead_kb", file_text(disk, "queue/read_ahead_kb"));
}

/* Drivers only: an interface's name can hold its address. */
static void describe_network(os_fact *fact)
{
	const struct words interfaces = find_files("/sys/class/net/*");
	struct words drivers = {0};

	for (size_t i = 0; i < interfaces.count; i++) {
		const char *driver = link_name(interfaces.at[i], "device/driver");

		if (*driver)
			add_once(&drivers, driver);
	}
	if (interfaces.count)
		fact("net_drivers", drivers.count ? join_words(&drivers, " ") : "none");
}

void describe_devices(const char *scratch, os_fact *fact)
{
	struct mount_line mount;

	if (mount_under(scratch, &mount)) {
		/* Both lists begin with "rw" or "ro". */
		const char *others = mount.options + strcspn(mount.options, ",");

		describe_options("mount_options", kept("%s%s", mount.flags, others), ',',
		                 fact);
		describe_disk(&mount, fact);
	}
	describe_network(fact);
}
