/* Superpages: the kernel makes one of any full, aligned range, asked or not. */
#include <sys/mman.h>
#include <unistd.h>

#include "os/common.h"

uint64_t os_huge_page_size(void)
{
	size_t sizes[2];

	return getpagesizes(sizes, 2) == 2 ? sizes[1] : 0;
}

void os_want_huge_pages(void *start, size_t size, bool wanted)
{
	(void)start;
	(void)size;
	(void)wanted;
}

/*
 * A superpage is made of one object's pages, so one page in each range gets an object
 * of its own. The differing flag keeps it from being merged with its neighbours.
 */
int os_prevent_huge_pages(void *start, size_t size)
{
	static uint64_t huge;

	if (!huge && !(huge = os_huge_page_size()))
		return 0;
	for (size_t at = -(uintptr_t)start % huge; at + huge <= size; at += huge)
		if (mmap((char *)start + at, (size_t)getpagesize(),
		         PROT_READ | PROT_WRITE,
		         MAP_PRIVATE | MAP_ANON | MAP_FIXED | MAP_NOCORE, -1,
		         0) == MAP_FAILED)
			return -1;
	return 0;
}

uint64_t os_huge_bytes(const void *address, size_t size)
{
	const int64_t pages = common_count_pages(address, size, MINCORE_SUPER);

	return pages > 0 ? (uint64_t)pages * (uint64_t)getpagesize() : 0;
}

uint64_t os_clean_bytes(const void *address, size_t size)
{
	const int64_t dirty =
	    common_count_pages(address, size, MINCORE_MODIFIED | MINCORE_MODIFIED_OTHER);

	return dirty < 0 ? 0
	                 : room_under(size, (uint64_t)dirty * (uint64_t)getpagesize());
}
