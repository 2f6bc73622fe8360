#include "os/absent.h"

void os_counters_open(struct os_counters *counters)
{
	*counters = (struct os_counters){.fds = {-1, -1, -1}};
}

void os_counters_read(struct os_counters *counters, uint64_t events[OS_EVENTS])
{
	absent(0, counters, events);
}

int os_node_of(void *address)
{
	return absent(0, address);
}
