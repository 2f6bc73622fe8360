/* POSIX knows nothing of affinity or topology. */
#include "os/common.h"

int os_cpus(struct os_cpu cpus[OS_MAX_CPUS])
{
	return common_cpus(cpus);
}

int os_pin(const int *ids, int count)
{
	return absent(0, ids, count);
}

int os_caches(int cpu, struct os_cache caches[OS_MAX_CACHES])
{
	const int levels = apple_caches(caches);

	(void)cpu;
	return levels ? levels : cpuid_caches(caches);
}
