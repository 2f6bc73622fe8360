#include <sys/param.h>

#include <sys/sysctl.h>
#include <sys/user.h>
#include <unistd.h>

#include "os/common.h"
#include "os/sysctl.h"

/* ZFS's cache is wired and so not counted, which errs on the safe side. */
uint64_t os_memory_available(void)
{
	const int self[] = {CTL_KERN, KERN_PROC, KERN_PROC_PID, getpid()};
	const uint64_t page = (uint64_t)getpagesize();
	uint64_t available = common_free_memory(), unused, inactive;
	struct kinfo_proc process;
	size_t size = sizeof process;

	if (sysctl_count("vm.stats.vm.v_free_count", &unused) &&
	    sysctl_count("vm.stats.vm.v_inactive_count", &inactive))
		available = (unused + inactive) * page;
	if (sysctl(self, COUNT(self), &process, &size, NULL, 0))
		return common_within_rlimits(available, 16 * MIB, MIB);
	return common_within_rlimits(available, process.ki_size,
	                             (uint64_t)process.ki_dsize * page);
}
