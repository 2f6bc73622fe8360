#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/os.h"
#include "os/sysfile.h"

int os_cpu_times(struct os_cpu_times *times)
{
	enum { USER, NICE, SYSTEM, IDLE, IO_WAIT, IRQ, SOFT_IRQ, STOLEN, FIELDS };
	uint64_t ticks[FIELDS];
	char line[256], *at = line;

	if (!sysfile_field("/proc", "stat", "cpu", line, sizeof line)) {
		errno = ENOSYS;
		return -1;
	}
	for (int i = 0; i < FIELDS; i++)
		ticks[i] = strtoull(at, &at, 10);
	*times = (struct os_cpu_times){ticks[USER] + ticks[NICE],
	                               ticks[SYSTEM],
	                               ticks[IRQ] + ticks[SOFT_IRQ],
	                               ticks[IDLE] + ticks[IO_WAIT],
	                               ticks[STOLEN],
	                               1e9 / (double)sysconf(_SC_CLK_TCK)};
	return 0;
}
