#include "os/os.h"
#include "os/sysfile.h"

#include <limits.h>
#include <stdlib.h>
#include <time.h>

double os_load_average(void)
{
	char line[128];

	return sysfile_line("/proc", "loadavg", line, sizeof line) ? strtod(line, NULL)
	                                                           : -1;
}

/* The least of several looks, so that a passing task does not count. */
int os_running_tasks(void)
{
	const struct timespec pause = {.tv_nsec = 4000000};
	uint64_t least = INT_MAX, running;

	for (int look = 0; look < 5 && least > 1; look++) {
		if (look)
			nanosleep(&pause, NULL);
		if (!sysfile_amount("/proc", "stat", "procs_running", &running) ||
		    !running)
			return -1;
		least = min_u64(least, running);
	}
	return (int)least - 1;
}
