/* POSIX knows nothing of affinity or topology. */
#include "os/common.h"

#include <errno.h>

int os_cpus(struct os_cpu cpus[OS_MAX_CPUS])
{
	return common_cpus(cpus);
}

int os_pin(const int *ids, int count)
{
	(void)ids;
	(void)count;
	errno = ENOSYS;
	return -1;
}

int os_caches(int cpu, struct os_cache caches[OS_MAX_CACHES])
{
	(void)cpu;
	return common_caches(caches);
}
