#include <errno.h>
#include <sys/resource.h>
#include <sys/time.h>

#include "os/sysctl.h"

int os_cpu_times(struct os_cpu_times *times)
{
	unsigned long ticks[CPUSTATES];
	struct clockinfo clock;

	if (!sysctl_value("kern.cp_time", ticks, sizeof ticks) ||
	    !sysctl_value("kern.clockrate", &clock, sizeof clock)) {
		errno = ENOSYS;
		return -1;
	}
	/* The statistics clock does the counting, where there is one. */
	*times = (struct os_cpu_times){
	    .user = (uint64_t)ticks[CP_USER] + ticks[CP_NICE],
	    .system = ticks[CP_SYS],
	    .interrupt = ticks[CP_INTR],
	    .idle = ticks[CP_IDLE],
	    .tick_ns = 1e9 / (clock.stathz ? clock.stathz : clock.hz)};
	return 0;
}
