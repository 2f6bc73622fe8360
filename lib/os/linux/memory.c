/* How much memory can be taken without swapping or meeting the OOM killer. */
#include "os/common.h"
#include "os/sysfile.h"

#include <string.h>

struct cgroup_version {
	const char *filesystem;
	const char *controller; /* empty in version 2, which has one tree for all */
	const char *limits[2];
	const char *usage;
	const char *reclaimable[2]; /* keys of memory.stat */
};

static const struct cgroup_version versions[] = {
    {
        .filesystem = "cgroup2",
        .controller = "",
        .limits = {"memory.max", "memory.high"},
        .usage = "memory.current",
        .reclaimable = {"active_file", "inactive_file"},
    },
    {
        .filesystem = "cgroup",
        .controller = "memory",
        .limits = {"memory.limit_in_bytes", "memory.memsw.limit_in_bytes"},
        .usage = "memory.usage_in_bytes",
        .reclaimable = {"total_active_file", "total_inactive_file"},
    },
};

static bool in_comma_list(const char *list, const char *word)
{
	for (;;) {
		const size_t length = strcspn(list, ",");

		if (length == strlen(word) && starts_with(list, word))
			return true;
		if (!list[length])
			return false;
		list += length + 1;
	}
}

/* This process's group, from lines of the form NUMBER:CONTROLLERS:GROUP. */
static bool own_group(const struct cgroup_version *version, char *group, size_t size)
{
	FILE *file = sysfile_open("/proc/self/cgroup");
	char line[SYSFILE_PATH];
	bool found = false;

	if (!file)
		return false;
	while (!found && fgets(line, sizeof line, file)) {
		char *rest = line;

		strsep(&rest, ":");
		const char *controllers = strsep(&rest, ":");
		found = rest && in_comma_list(controllers, version->controller);
		if (found)
			snprintf(group, size, "%s", strsep(&rest, "\n"));
	}
	fclose(file);
	return found;
}

static uint64_t group_room(const struct cgroup_version *version, const char *directory)
{
	uint64_t limit = UINT64_MAX, used, amount;

	for (size_t i = 0; i < COUNT(version->limits); i++)
		if (sysfile_count(directory, version->limits[i], &amount))
			limit = min_u64(limit, amount);
	if (limit == UINT64_MAX || !sysfile_count(directory, version->usage, &used))
		return limit;
	for (size_t i = 0; i < COUNT(version->reclaimable); i++)
		if (sysfile_amount(directory, "memory.stat", version->reclaimable[i],
		                   &amount))
			used = room_under(used, amount);
	return room_under(limit, used);
}

/* The least room of the group and of those above it that this mount shows. */
static uint64_t room_up_the_tree(const struct cgroup_version *version,
                                 const struct sysfile_mount *mount, const char *group)
{
	const size_t hidden = strcmp(mount->root, "/") != 0 ? strlen(mount->root) : 0;
	char directory[SYSFILE_PATH] = "";
	uint64_t room = UINT64_MAX;

	if (strncmp(group, mount->root, hidden) != 0 ||
	    (group[hidden] && group[hidden] != '/') ||
	    !append(directory, sizeof directory, "%s%s", mount->point, group + hidden))
		return room;
	for (;;) {
		char *slash = strrchr(directory + strlen(mount->point), '/');

		room = min_u64(room, group_room(version, directory));
		if (!slash)
			return room;
		*slash = '\0';
	}
}

static uint64_t cgroup_room(void)
{
	FILE *mountinfo = sysfile_open("/proc/self/mountinfo");
	struct sysfile_mount mount;
	char group[SYSFILE_PATH];
	uint64_t room = UINT64_MAX;

	if (!mountinfo)
		return room;
	while (sysfile_next_mount(mountinfo, &mount))
		for (size_t i = 0; i < COUNT(versions); i++) {
			const struct cgroup_version *version = &versions[i];

			if (!strcmp(mount.type, version->filesystem) &&
			    (!*version->controller ||
			     in_comma_list(mount.options, version->controller)) &&
			    own_group(version, group, sizeof group))
				room = min_u64(room,
				               room_up_the_tree(version, &mount, group));
		}
	fclose(mountinfo);
	return room;
}

uint64_t os_memory_available(void)
{
	uint64_t available, mapped, mapped_data;

	if (!sysfile_amount("/proc", "meminfo", "MemAvailable", &available))
		available = common_free_memory();
	if (!sysfile_amount("/proc/self", "status", "VmSize", &mapped))
		mapped = 16 * MIB;
	if (!sysfile_amount("/proc/self", "status", "VmData", &mapped_data))
		mapped_data = MIB;
	return common_within_rlimits(min_u64(available, cgroup_room()), mapped,
	                             mapped_data);
}
