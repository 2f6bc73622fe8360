/* Affinity from the scheduler; topology and caches from /sys. */
#define _GNU_SOURCE
#include "os/common.h"
#include "os/sysfile.h"

#include <errno.h>
#include <sched.h>
#include <string.h>

enum { MASK_SETS = OS_MAX_CPUS / 8 / sizeof(cpu_set_t), MAX_CACHE_INDEX = 16 };
enum { UNKNOWN = -1 };

struct directory {
	char path[80];
};

static struct directory cpu_directory(int cpu)
{
	struct directory directory;

	snprintf(directory.path, sizeof directory.path, "/sys/devices/system/cpu/cpu%d",
	         cpu);
	return directory;
}

static struct directory cache_directory(int cpu, int index)
{
	struct directory directory = cpu_directory(cpu);

	append(directory.path, sizeof directory.path, "/cache/index%d", index);
	return directory;
}

/* The index numbers of the caches that hold data; the kernel lists them by level. */
static int data_caches(int cpu, int indexes[OS_MAX_CACHES])
{
	int count = 0;

	for (int index = 0; index < MAX_CACHE_INDEX && count < OS_MAX_CACHES; index++) {
		const struct long_text type =
		    sysfile_line(cache_directory(cpu, index).path, "type");

		if (!*type.s)
			break;
		if (strcmp(type.s, "Instruction") != 0)
			indexes[count++] = index;
	}
	return count;
}

/* Gives the number to every CPU that the file lists, so a group costs one read. */
static void mark_group(const char *directory, const char *name, int16_t *groups,
                       int number)
{
	const struct long_text list = sysfile_line(directory, name);
	int first, last;

	for (const char *rest = list.s; sysfile_next_range(&rest, &first, &last);)
		for (int id = first; id <= last && id < OS_MAX_CPUS; id++)
			groups[id] = (int16_t)number;
}

static void find_nodes(struct os_cpu *cpus, int count)
{
	const char *directory = "/sys/devices/system/node";
	int16_t nodes[OS_MAX_CPUS] = {0};
	const struct long_text online = sysfile_line(directory, "online");
	char name[32];
	int first, last;

	for (const char *rest = online.s; sysfile_next_range(&rest, &first, &last);)
		for (int node = first; node <= last && node < OS_MAX_CPUS; node++) {
			snprintf(name, sizeof name, "node%d/cpulist", node);
			mark_group(directory, name, nodes, node);
		}
	for (int i = 0; i < count; i++)
		cpus[i].node = nodes[cpus[i].id];
}

/* Firmware may describe only a core's own two levels, as on Ampere's Altra. */
static bool is_shared_unseen(int cpu, int levels, const int16_t *cores,
                             const int16_t *caches)
{
	for (int id = 0; id < OS_MAX_CPUS; id++)
		if (caches[id] == caches[cpu] && id != cpu &&
		    (cores[cpu] == UNKNOWN || cores[id] != cores[cpu]))
			return false;
	return levels <= 2;
}

/* CPUs with no word on a shared cache are taken to share one with their node. */
static void find_cores_and_caches(struct os_cpu *cpus, int count)
{
	int16_t cores[OS_MAX_CPUS], caches[OS_MAX_CPUS];
	int indexes[OS_MAX_CACHES];

	memset(cores, UNKNOWN, sizeof cores);
	memset(caches, UNKNOWN, sizeof caches);
	for (struct os_cpu *cpu = cpus; cpu < cpus + count; cpu++) {
		const int id = cpu->id,
		          levels = caches[id] == UNKNOWN ? data_caches(id, indexes) : 0;

		if (cores[id] == UNKNOWN)
			mark_group(cpu_directory(id).path,
			           "topology/thread_siblings_list", cores, id);
		if (levels)
			mark_group(cache_directory(id, indexes[levels - 1]).path,
			           "shared_cpu_list", caches, id);
		cpu->hidden_cache = levels && is_shared_unseen(id, levels, cores, caches);
		for (int other = 0, own = caches[id];
		     cpu->hidden_cache && other < OS_MAX_CPUS; other++)
			caches[other] = caches[other] == own ? UNKNOWN : caches[other];
		cpu->core = cores[id] == UNKNOWN ? id : cores[id];
		cpu->cache = caches[id] == UNKNOWN ? OS_MAX_CPUS + cpu->node : caches[id];
	}
}

/* Intel's hybrid chips with sibling threads give every CPU one capacity, but list their
 * small cores. */
static void find_capacities(struct os_cpu *cpus, int count)
{
	int16_t small[OS_MAX_CPUS] = {0};
	uint64_t capacity = 0;

	mark_group("/sys/devices/cpu_atom", "cpus", small, true);
	for (struct os_cpu *cpu = cpus; cpu < cpus + count; cpu++) {
		if (!sysfile_count(cpu_directory(cpu->id).path, "cpu_capacity",
		                   &capacity))
			capacity = OS_FULL_CAPACITY;
		cpu->capacity = (int)min_u64(
		    capacity, small[cpu->id] ? OS_FULL_CAPACITY / 2 : OS_FULL_CAPACITY);
	}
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
	for (int i = 0; i < count; i++) {
		if (ids[i] < 0 || ids[i] >= OS_MAX_CPUS) {
			errno = EINVAL;
			return -1;
		}
		CPU_SET_S(ids[i], sizeof mask, mask);
	}
	return sched_setaffinity(0, sizeof mask, mask);
}

int os_caches(int cpu, struct os_cache caches[OS_MAX_CACHES])
{
	const uint64_t usual_line = 64;
	int indexes[OS_MAX_CACHES];
	const int levels = data_caches(cpu, indexes);

	for (int level = 0; level < levels; level++) {
		const struct directory directory = cache_directory(cpu, indexes[level]);
		struct os_cache *cache = &caches[level];

		if (!parse_size(sysfile_line(directory.path, "size").s, 1,
		                &cache->size) ||
		    !cache->size)
			return level;
		if (!sysfile_count(directory.path, "coherency_line_size", &cache->line) ||
		    !cache->line)
			cache->line = usual_line;
	}
	return levels;
}
