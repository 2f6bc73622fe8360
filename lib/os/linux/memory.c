/* How much memory can be taken without swapping or meeting the OOM killer. */
#include "os/common.h"
#include "os/linux/mounts.h"

struct cgroup_version {
	const char *limits[2];
	const char *usage;
	const char *reclaimable[2]; /* keys of memory.stat */
};

static const struct cgroup_version versions[] = {
    {
        .limits = {"memory.max", "memory.high"},
        .usage = "memory.current",
        .reclaimable = {"active_file", "inactive_file"},
    },
    {
        .limits = {"memory.limit_in_bytes", "memory.memsw.limit_in_bytes"},
        .usage = "memory.usage_in_bytes",
        .reclaimable = {"total_active_file", "total_inactive_file"},
    },
};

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

/* Each version of cgroups has only its own files, so both are tried. */
static void tighten(const char *directory, void *context)
{
	uint64_t *room = context;

	for (size_t i = 0; i < COUNT(versions); i++)
		*room = min_u64(*room, group_room(&versions[i], directory));
}

uint64_t os_memory_available(void)
{
	uint64_t available, mapped, mapped_data;

	if (!sysfile_amount("/proc", "meminfo", "MemAvailable", &available))
		available = common_free_memory();
	/* More than an address space is an emulator's figure, and not this program's. */
	if (!sysfile_amount("/proc/self", "status", "VmSize", &mapped) ||
	    !sysfile_amount("/proc/self", "status", "VmData", &mapped_data) ||
	    mapped / 2 > SIZE_MAX / 2) {
		mapped = 16 * MIB;
		mapped_data = MIB;
	}
	visit_cgroups("memory", tighten, &available);
	return common_within_rlimits(available, mapped, mapped_data);
}
