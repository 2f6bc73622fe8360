/* Hardware counters by perf_event_open, and where a page lies. */
#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/facilities.h"

/* The first version of perf_event_attr, which every kernel accepts. */
struct attributes {
	uint32_t type, size;
	uint64_t config, period, sample_type, read_format;
	uint64_t disabled : 1, inherit : 1, pinned : 1, exclusive : 1, exclude_user : 1,
	    exclude_kernel : 1, exclude_hypervisor : 1, other_flags : 57;
	uint64_t unused[2];
};

void os_counters_open(struct os_counters *counters)
{
	static const uint64_t events[OS_EVENTS] = {0, 1, 3};

	counters->user_only = false;
	for (int i = 0; i < OS_EVENTS; i++) {
		/* Pinned, it counts all the time or cannot be read: never a sample. */
		const struct attributes wanted = {.size = sizeof wanted,
		                                  .config = events[i],
		                                  .inherit = 1,
		                                  .pinned = 1,
		                                  .exclude_kernel = counters->user_only,
		                                  .exclude_hypervisor = 1};

		counters->fds[i] =
		    (int)syscall(SYS_perf_event_open, &wanted, 0, -1, -1, 0);
		if (!i && counters->fds[i] < 0 && errno == EACCES &&
		    !counters->user_only) {
			counters->user_only = true;
			i--;
		}
	}
}

void os_counters_read(struct os_counters *counters, uint64_t events[OS_EVENTS])
{
	for (int i = 0; i < OS_EVENTS; i++)
		if (counters->fds[i] >= 0 && read(counters->fds[i], &events[i], 8) != 8)
			counters->fds[i] = -1;
}

int os_node_of(void *address)
{
	enum { NODE_OF_ADDRESS = 3 };
	int node = -1;

	return syscall(SYS_get_mempolicy, &node, NULL, 0, address, NODE_OF_ADDRESS)
	           ? -1
	           : node;
}
