/* Hardware counters by perf_event_open, and where a page lies. */
#include <errno.h>
#include <glob.h>
#include <libgen.h>

#include "os/facilities.h"
#include "os/linux/perf.h"
#include "os/sysfile.h"

enum { MAX_KINDS = 4 };

/* A hybrid CPU has a counting unit for each kind of core. Type 0 is the only one. */
static size_t find_units(uint64_t types[MAX_KINDS])
{
	glob_t units = {0};
	size_t count = 0;

	glob("/sys/bus/event_source/devices/*/cpus", 0, NULL, &units);
	for (size_t i = 0; units.gl_pathc > 1 && i < units.gl_pathc && count < MAX_KINDS;
	     i++)
		count += sysfile_count(dirname(units.gl_pathv[i]), "type", &types[count]);
	globfree(&units);
	return count ? count : 1;
}

static int open_event(uint64_t config, bool *user_only)
{
	struct perf_attributes wanted = {PERF_HARDWARE, .config = config,
	                                 .exclude_kernel = *user_only};
	const int fd = perf_open(wanted, -1);

	if (fd >= 0 || errno != EACCES || *user_only)
		return fd;
	wanted.exclude_kernel = *user_only = true;
	return perf_open(wanted, -1);
}

/* Over all kinds of core, and scaled up from the time that they ran. */
static double close_event(const int *fds, size_t kinds)
{
	struct perf_count sum = {0};

	for (size_t kind = 0; kind < kinds; kind++) {
		const struct perf_count part = perf_read(fds[kind]);

		sum.count += part.count;
		sum.running_ns += part.running_ns;
		sum.enabled_ns = max_u64(sum.enabled_ns, part.enabled_ns);
		close(fds[kind]);
	}
	return sum.running_ns
	           ? (double)sum.count * (double)sum.enabled_ns / (double)sum.running_ns
	           : -1;
}

bool os_count_events(void (*work)(void *context), void *context, struct os_events *events)
{
	static const uint64_t configs[OS_EVENTS] = {0, 1, 3};
	uint64_t types[MAX_KINDS] = {0};
	const size_t kinds = find_units(types);
	int fds[OS_EVENTS][MAX_KINDS];
	bool any = false;

	events->user_only = false;
	for (int event = 0; event < OS_EVENTS; event++)
		for (size_t kind = 0; kind < kinds; kind++) {
			fds[event][kind] = open_event(types[kind] << 32 | configs[event],
			                              &events->user_only);
			any |= fds[event][kind] >= 0;
		}
	if (any && work)
		work(context);
	for (int event = 0; any && event < OS_EVENTS; event++)
		events->counts[event] = close_event(fds[event], kinds);
	return any;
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
