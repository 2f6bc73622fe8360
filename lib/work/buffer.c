#include "work/memory.h"

static uint64_t page_of(enum pages pages)
{
	static uint64_t huge = UINT64_MAX;

	if (pages == NORMAL_PAGES)
		return page_size();
	if (huge == UINT64_MAX)
		huge = os_huge_page_size();
	if (pages == HUGE_PAGES && !huge)
		skip("this system gives no transparent huge pages");
	if (huge && huge <= probe_memory_budget() / 4)
		return huge;
	if (pages == HUGE_PAGES)
		skip("huge pages do not fit the memory budget");
	return page_size();
}

static uint64_t round_up(uint64_t size, uint64_t unit)
{
	return (size + unit - 1) / unit * unit;
}

uint64_t whole_pages(uint64_t size, enum pages pages)
{
	return round_up(size, page_of(pages));
}

char *fresh_buffer(uint64_t size, enum pages pages)
{
	const uint64_t page = page_of(pages), slack = page - page_size();
	const uint64_t length = round_up(size, page);
	char *start = xprivate(length + slack);
	const uint64_t before = round_up((uintptr_t)start, page) - (uintptr_t)start;

	if (before)
		xmunmap(start, before);
	if (slack > before)
		xmunmap(start + before + length, slack - before);
	os_want_huge_pages(start + before, length, slack > 0);
	if (pages == NORMAL_PAGES)
		MUST(os_prevent_huge_pages(start, length));
	return start + before;
}

void touch_pages(char *buffer, uint64_t size)
{
	const size_t page = page_size();

	for (uint64_t at = 0; at < size; at += page)
		((volatile char *)buffer)[at] = 1;
}

bool got_huge_pages(const char *buffer, uint64_t size)
{
	return os_huge_bytes(buffer, size) > size / 10 * 9;
}

void need_normal_pages(const char *buffer, uint64_t size)
{
	if (os_huge_bytes(buffer, size) > size / 10)
		skip("the kernel gave huge pages unasked");
}

char *touched_buffer(uint64_t size, enum pages pages)
{
	char *buffer = fresh_buffer(size, pages);

	/* FreeBSD makes a huge page only of a range that is full. */
	if (pages == HUGE_PAGES)
		size = whole_pages(size, pages);
	for (uint64_t at = 0; at < size; at += 4 * MIB) {
		touch_pages(buffer + at, min_u64(4 * MIB, size - at));
		probe_alive();
	}
	if (pages == HUGE_PAGES && !got_huge_pages(buffer, size))
		skip("the kernel did not grant huge pages");
	return buffer;
}
