#include "os/common.h"

int os_uring_open(void)
{
	return absent(0);
}

int os_uring_run(unsigned count, int fd, void *buffer, unsigned size)
{
	return absent(fd, count, buffer, size);
}
