#include <sys/mman.h>
#include <unistd.h>

#include "os/absent.h"
#include "os/facilities.h"

/* These ports were made without a break. */
#if defined(__aarch64__) || defined(__riscv)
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

void *os_resize_mapping(void *start, size_t size, size_t new_size)
{
	absent(0, start, size, new_size);
	return NULL;
}

void *os_move_mapping(void *start, size_t size, void *to)
{
	absent(0, start, size, to);
	return NULL;
}

int os_memory_file(void)
{
	return memfd_create("osgauge", 0);
}
