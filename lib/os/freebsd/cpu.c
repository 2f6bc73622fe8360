/* Affinity by cpuset(2), and topology as the scheduler sees it. */
#include <sys/param.h>

#include <errno.h>
#include <sys/cpuset.h>

#include "os/common.h"
#include "os/sysctl.h"

enum { THIS_THREAD = -1 };

static bool get_mask(cpuwhich_t which, id_t id, cpuset_t *mask)
{
	return cpuset_getaffinity(CPU_LEVEL_WHICH, which, id, sizeof *mask, mask) == 0;
}

static void find_nodes(struct os_cpu *cpus, int count)
{
	uint64_t nodes;
	cpuset_t mask;

	if (!sysctl_count("vm.ndomains", &nodes))
		return;
	for (int node = 0; node < (int)nodes; node++) {
		if (!get_mask(CPU_WHICH_DOMAIN, node, &mask))
			continue;
		for (int i = 0; i < count; i++)
			if (CPU_ISSET(cpus[i].id, &mask))
				cpus[i].node = node;
	}
}

int os_cpus(struct os_cpu cpus[OS_MAX_CPUS])
{
	static char topology[1 << 20];
	cpuset_t mask;
	int count = 0;

	if (get_mask(CPU_WHICH_TID, THIS_THREAD, &mask))
		for (int id = 0; id < MIN(CPU_SETSIZE, OS_MAX_CPUS); id++)
			if (CPU_ISSET(id, &mask))
				cpus[count++] = (struct os_cpu){.id = id, .core = id};
	if (!count)
		return common_cpus(cpus);
	if (sysctl_read("kern.sched.topology_spec", topology, sizeof topology - 1))
		apply_topology_spec(topology, cpus, count);
	find_nodes(cpus, count);
	return count;
}

int os_pin(const int *ids, int count)
{
	cpuset_t mask;

	CPU_ZERO(&mask);
	for (int i = 0; i < count; i++) {
		if (ids[i] < 0 || ids[i] >= CPU_SETSIZE) {
			errno = EINVAL;
			return -1;
		}
		CPU_SET(ids[i], &mask);
	}
	return cpuset_setaffinity(CPU_LEVEL_WHICH, CPU_WHICH_TID, THIS_THREAD,
	                          sizeof mask, &mask);
}

/* Cores can differ, and one can only speak for itself: so go there to ask. */
int os_caches(int cpu, struct os_cache caches[OS_MAX_CACHES])
{
	cpuset_t before;
	const bool moved =
	    get_mask(CPU_WHICH_TID, THIS_THREAD, &before) && !os_pin(&cpu, 1);
	const int levels = cpuid_caches(caches);

	if (moved)
		cpuset_setaffinity(CPU_LEVEL_WHICH, CPU_WHICH_TID, THIS_THREAD,
		                   sizeof before, &before);
	return levels;
}
