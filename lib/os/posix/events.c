#include "os/absent.h"

int os_eventfd(void)
{
	return absent(0);
}

int os_queue_new(void)
{
	return absent(0);
}

int os_queue_watch(int queue, int fd)
{
	return absent(queue, fd);
}

int os_queue_ready(int queue, int *fd)
{
	return absent(queue, fd);
}
