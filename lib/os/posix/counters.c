#include "os/common.h"

bool os_count_events(void (*work)(void *context), void *context, struct os_events *events)
{
	return !absent(0, work, context, events);
}

int os_node_of(void *address)
{
	return absent(0, address);
}

void os_keep_pages_on_node(void)
{
}
