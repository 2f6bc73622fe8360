#include "os/os.h"

uint64_t os_huge_page_size(void)
{
	return 0;
}

void os_want_huge_pages(void *start, size_t size, bool wanted)
{
	(void)start;
	(void)size;
	(void)wanted;
}

int os_prevent_huge_pages(void *start, size_t size)
{
	(void)start;
	(void)size;
	return 0;
}

uint64_t os_huge_bytes(const void *address, size_t size)
{
	(void)address;
	(void)size;
	return 0;
}

uint64_t os_clean_bytes(const void *address, size_t size)
{
	(void)address;
	(void)size;
	return 0;
}
