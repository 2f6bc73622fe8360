#include <sys/mman.h>
#include <unistd.h>

#include "os/common.h"

/* Of the BSDs, only FreeBSD's older ports are known to move the break. */
#if !defined(__FreeBSD__) || defined(__aarch64__) || defined(__riscv)
#define sbrk(increment) (absent(increment), NULL)
#define brk(address) absent(0, address)
#endif

void *os_break(void)
{
	return sbrk(0);
}

int os_set_break(void *address)
{
	return brk(address);
}

void *os_remap(void *start, size_t size, size_t new_size, void *to)
{
	absent(0, start, size, new_size, to);
	return NULL;
}

int os_memory_file(void)
{
#ifdef MFD_CLOEXEC
	return memfd_create("osgauge", 0);
#else
	return absent(0);
#endif
}
