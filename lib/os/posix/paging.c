/* Linux's transparent huge pages. Other systems are taken to have none. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "os/common.h"
#include "os/sysfile.h"

#define SETTINGS "/sys/kernel/mm/transparent_hugepage"

uint64_t os_huge_page_size(void)
{
	uint64_t size = 0;

	if (strstr(sysfile_line(SETTINGS, "enabled").s, "[never]"))
		return 0;
	return sysfile_count(SETTINGS, "hpage_pmd_size", &size) ? size : 0;
}

void os_want_huge_pages(void *start, size_t size, bool wanted)
{
#ifdef MADV_HUGEPAGE
	madvise(start, size, wanted ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
#else
	absent(wanted, start, size);
#endif
}

int os_prevent_huge_pages(void *start, size_t size)
{
	(void)start;
	(void)size;
	return 0;
}

static uint64_t bytes_in_mapping(const char *key, const void *address, size_t size)
{
	FILE *mappings = sysfile_open("/proc/self/smaps");
	uint64_t bytes = 0;
	bool inside = false;
	struct long_text line;
	char *end = NULL;

	while (sysfile_next_line(mappings, &line)) {
		const uint64_t start = strtoull(line.s, &end, 16);

		if (*end == '-')
			inside = start <= (uintptr_t)address &&
			         (uintptr_t)address < strtoull(end + 1, NULL, 16);
		if (inside && starts_with(line.s, key))
			bytes = strtoull(line.s + strlen(key), NULL, 10) * KIB;
	}
	return min_u64(bytes, size);
}

uint64_t os_huge_bytes(const void *address, size_t size)
{
	return bytes_in_mapping("AnonHugePages:", address, size);
}

uint64_t os_clean_bytes(const void *address, size_t size)
{
	return bytes_in_mapping("Private_Clean:", address, size);
}
