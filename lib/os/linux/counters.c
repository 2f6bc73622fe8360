/* Hardware counters by perf_event_open, and where a page lies. */
#include <dirent.h>
#include <errno.h>

#include "os/facilities.h"
#include "os/linux/perf.h"
#include "os/sysfile.h"

#define UNITS "/sys/bus/event_source/devices"

/* A hybrid CPU has a counting unit for each kind of core. Type 0 is the only one. */
static int find_units(uint64_t types[OS_CORE_KINDS])
{
	DIR *units = opendir(UNITS);
	int count = 0;

	for (const struct dirent *unit;
	     units && count < OS_CORE_KINDS && (unit = readdir(units));) {
		char path[SYSFILE_PATH] = "";

		append(path, sizeof path, UNITS "/%s", unit->d_name);
		count += *sysfile_line(path, "cpus").s &&
		         sysfile_count(path, "type", &types[count]);
	}
	if (units)
		closedir(units);
	if (count > 1)
		return count;
	types[0] = 0;
	return 1;
}

static int open_event(struct os_counters *counters, uint64_t config)
{
	struct perf_attributes wanted = {PERF_HARDWARE, .config = config,
	                                 .exclude_kernel = counters->user_only};
	const int fd = perf_open(wanted, -1);

	if (fd >= 0 || errno != EACCES || counters->user_only)
		return fd;
	wanted.exclude_kernel = counters->user_only = true;
	return perf_open(wanted, -1);
}

bool os_counters_open(struct os_counters *counters)
{
	static const uint64_t events[OS_EVENTS] = {0, 1, 3};
	uint64_t types[OS_CORE_KINDS] = {0};
	bool any = false;

	*counters = (struct os_counters){.kinds = find_units(types)};
	for (int event = 0; event < OS_EVENTS; event++)
		for (int kind = 0; kind < counters->kinds; kind++) {
			counters->fds[event][kind] =
			    open_event(counters, types[kind] << 32 | events[event]);
			any |= counters->fds[event][kind] >= 0;
		}
	return any;
}

void os_counters_close(const struct os_counters *counters, double events[OS_EVENTS])
{
	for (int event = 0; event < OS_EVENTS; event++) {
		struct perf_count sum = {0};

		for (int kind = 0; kind < counters->kinds; kind++) {
			const struct perf_count part =
			    perf_read(counters->fds[event][kind]);

			sum.count += part.count;
			sum.running_ns += part.running_ns;
			sum.enabled_ns = max_u64(sum.enabled_ns, part.enabled_ns);
			close(counters->fds[event][kind]);
		}
		events[event] = sum.running_ns
		                    ? (double)sum.count * (double)sum.enabled_ns /
		                          (double)sum.running_ns
		                    : -1;
	}
}

int os_node_of(void *address)
{
	enum { NODE_OF_ADDRESS = 3 };
	int node = -1;

	return syscall(SYS_get_mempolicy, &node, NULL, 0, address, NODE_OF_ADDRESS)
	           ? -1
	           : node;
}

/* NUMA balancing leaves alone the pages of a thread that has a policy of its own. */
void os_keep_pages_on_node(void)
{
	enum { LOCAL_NODE = 4 };

	syscall(SYS_set_mempolicy, LOCAL_NODE, NULL, 0);
}
