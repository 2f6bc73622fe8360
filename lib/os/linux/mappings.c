#define _GNU_SOURCE
#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/facilities.h"

void *os_break(void)
{
	return sbrk(0);
}

/* Not through libc: musl refuses to move the break. */
int os_set_break(void *address)
{
	if (syscall(SYS_brk, address) == (long)address)
		return 0;
	errno = ENOMEM;
	return -1;
}

void *os_remap(void *start, size_t size, size_t new_size, void *to)
{
	return mremap(start, size, new_size, MREMAP_MAYMOVE | (to ? MREMAP_FIXED : 0),
	              to);
}

int os_memory_file(void)
{
	return (int)syscall(SYS_memfd_create, "osgauge", 0);
}
