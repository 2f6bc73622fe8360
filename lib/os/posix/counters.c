#include "os/absent.h"

bool os_counters_open(struct os_counters *counters)
{
	*counters = (struct os_counters){0};
	return false;
}

void os_counters_close(const struct os_counters *counters, double events[OS_EVENTS])
{
	for (int event = 0; event < OS_EVENTS; event++)
		events[event] = absent(0, counters);
}

int os_node_of(void *address)
{
	return absent(0, address);
}

void os_keep_pages_on_node(void)
{
}
