#include "os/absent.h"
#include "os/facilities.h"

void *os_break(void)
{
	absent(0);
	return NULL;
}

int os_set_break(void *address)
{
	return absent(0, address);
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
	return absent(0);
}
