/* How much memory can be taken without swapping or meeting the OOM killer. */
#include "os/common.h"
#include "os/mounts.h"

/* Each version of cgroups has only its own files, so those of both are tried. */
static void tighten(const char *group, void *context)
{
	static const char *const reclaimable[2][2] = {
	    {"active_file", "inactive_file"},
	    {"total_active_file", "total_inactive_file"}};
	const uint64_t limit = cgroup_memory_limit(group);
	uint64_t *room = context, used = 0, amount = 0;

	if (limit == UINT64_MAX)
		return;
	const bool version_1 = !sysfile_count(group, "memory.current", &used) &&
	                       sysfile_count(group, "memory.usage_in_bytes", &used);

	for (int i = 0; i < 2; i++)
		if (sysfile_amount(group, "memory.stat", reclaimable[version_1][i],
		                   &amount))
			used = room_under(used, amount);
	*room = min_u64(*room, room_under(limit, used));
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
		mapped = 16 * MIB; /* a small program and its libc */
		mapped_data = MIB;
	}
	visit_cgroups("memory", tighten, &available);
	return common_within_rlimits(available, mapped, mapped_data);
}
