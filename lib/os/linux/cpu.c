/* Affinity from the scheduler; topology and caches from /sys. */
#define _GNU_SOURCE
#include "os/common.h"
#include "os/sysfile.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum { MASK_SETS = OS_MAX_CPUS / 8 / sizeof(cpu_set_t), MAX_CACHE_INDEX = 16 };

#define NODES "/sys/devices/system/node"

/* A CPU's file, or with an index from 0 one of its cache's. */
static struct long_text cpu_line(int cpu, int index, const char *name)
{
	char directory[80] = "";

	append(directory, sizeof directory, "/sys/devices/system/cpu/cpu%d", cpu);
	if (index >= 0)
		append(directory, sizeof directory, "/cache/index%d", index);
	return sysfile_line(directory, name);
}

static bool is_listed(int id, const char *list)
{
	for (int first, last; sysfile_next_range(&list, &first, &last);)
		if (first <= id && id <= last)
			return true;
	return false;
}

/* The index numbers of the caches that hold data; the kernel lists them by level. */
static int data_caches(int cpu, int indexes[OS_MAX_CACHES])
{
	int count = 0;

	for (int index = 0; index < MAX_CACHE_INDEX && count < OS_MAX_CACHES; index++) {
		const struct long_text type = cpu_line(cpu, index, "type");

		if (!*type.s)
			break;
		if (strcmp(type.s, "Instruction") != 0)
			indexes[count++] = index;
	}
	return count;
}

static void find_nodes(struct os_cpu *cpus, int count)
{
	const struct long_text online = sysfile_line(NODES, "online");
	char name[32];
	int first, last;

	for (const char *rest = online.s; sysfile_next_range(&rest, &first, &last);)
		for (int node = first; node <= last && node < OS_MAX_CPUS; node++) {
			snprintf(name, sizeof name, "node%d/cpulist", node);
			const struct long_text list = sysfile_line(NODES, name);

			for (int i = 0; i < count; i++)
				cpus[i].node =
				    is_listed(cpus[i].id, list.s) ? node : cpus[i].node;
		}
}

static int first_number(const char *text, int otherwise)
{
	return *text ? (int)strtol(text, NULL, 10) : otherwise;
}

/*
 * A group is known by the first CPU in its list. CPUs with no word on a shared cache are
 * taken to share one with their node. Firmware may describe only a core's own two levels,
 * as on Ampere's Altra.
 */
static void find_cores_and_caches(struct os_cpu *cpus, int count)
{
	struct long_text sharers = {
	    ""}; /* read once for each run of CPUs that it lists */
	int indexes[OS_MAX_CACHES], levels = 0;

	for (struct os_cpu *cpu = cpus; cpu < cpus + count; cpu++) {
		const struct long_text threads =
		    cpu_line(cpu->id, -1, "topology/thread_siblings_list");

		if (!is_listed(cpu->id, sharers.s) &&
		    (levels = data_caches(cpu->id, indexes)))
			sharers =
			    cpu_line(cpu->id, indexes[levels - 1], "shared_cpu_list");
		cpu->core = first_number(threads.s, cpu->id);
		cpu->hidden_cache =
		    levels && levels <= 2 &&
		    (!strcmp(sharers.s, threads.s) || !strpbrk(sharers.s, ",-"));
		cpu->cache = is_listed(cpu->id, sharers.s) && !cpu->hidden_cache
		                 ? first_number(sharers.s, 0)
		                 : OS_MAX_CPUS + cpu->node;
	}
}

/* Intel's hybrid chips with sibling threads give every CPU one capacity, but list their
 * small cores. */
static void find_capacities(struct os_cpu *cpus, int count)
{
	const struct long_text small = sysfile_line("/sys/devices/cpu_atom", "cpus");

	for (struct os_cpu *cpu = cpus; cpu < cpus + count; cpu++)
		cpu->capacity =
		    (int)min_u64(first_number(cpu_line(cpu->id, -1, "cpu_capacity").s,
		                              OS_FULL_CAPACITY),
		                 is_listed(cpu->id, small.s) ? OS_FULL_CAPACITY / 2
		                                             : OS_FULL_CAPACITY);
}

int os_cpus(struct os_cpu cpus[OS_MAX_CPUS])
{
	cpu_set_t mask[MASK_SETS];
	int count = 0;

	if (sched_getaffinity(0, sizeof mask, mask) == 0)
		for (int id = 0; id < OS_MAX_CPUS; id++)
			if (CPU_ISSET_S(id, sizeof mask, mask))
				cpus[count++] = (struct os_cpu){.id = id};
	if (!count)
		count = common_cpus(cpus);
	find_nodes(cpus, count);
	find_cores_and_caches(cpus, count);
	find_capacities(cpus, count);
	return count;
}

int os_pin(const int *ids, int count)
{
	cpu_set_t mask[MASK_SETS];

	memset(mask, 0, sizeof mask);
	/* An id beyond the mask is left out, and the kernel refuses an empty one. */
	for (int i = 0; i < count; i++)
		CPU_SET_S(ids[i], sizeof mask, mask);
	return sched_setaffinity(0, sizeof mask, mask);
}

int os_caches(int cpu, struct os_cache caches[OS_MAX_CACHES])
{
	const uint64_t usual_line = 64;
	int indexes[OS_MAX_CACHES];
	const int levels = data_caches(cpu, indexes);

	for (int level = 0; level < levels; level++) {
		struct os_cache *cache = &caches[level];

		if (!parse_size(cpu_line(cpu, indexes[level], "size").s, 1,
		                &cache->size) ||
		    !cache->size)
			return level;
		if (!parse_count(cpu_line(cpu, indexes[level], "coherency_line_size").s,
		                 &cache->line) ||
		    !cache->line)
			cache->line = usual_line;
	}
	return levels;
}
