/* The cost of unmapping pages that were written. */
#include "work/files.h"

enum kind { ANONYMOUS, SHARED };

static uint64_t size;
static _Thread_local int fd;

static void open_file(void)
{
	fd = memory_file(size);
}

OPERATION(unmap)
{
	probe_pause();

	char *map = probe_variant() == SHARED
	                ? xmmap(size, PROT_READ | PROT_WRITE, MAP_SHARED, fd)
	                : fresh_buffer(size, NORMAL_PAGES);

	touch_pages(map, size);
	probe_resume();
	xmunmap(map, size);
}

static void check_file(void)
{
	PROVE(was_touched(fd, size), "the writes did not reach the file");
}

static const struct probe_param params[] = {BUFFER_PARAM(size, "8m")};

static const struct probe_case cases[] = {
    {"shared", "munmap, dirty file",
     "A shared mapping of a file in memory, with every page written. Mapping and writing "
     "are left out.",
     open_file, unmap, .check = check_file, .variant = SHARED, .headline = "size=8m",
     .full = "size=128m", .guards = "more TLB flushes, and smaller batches of pages"},
    {"anon", "munmap, dirty memory", "The same for private memory, in normal pages.",
     .run = unmap, .variant = ANONYMOUS, .detail = "size=8m", .full = "size=128m",
     .guards = "slower freeing and uncharging of pages"},
};

PROBE("lat_munmap", "The cost of unmapping a large dirty region.",
      "61 Mappings and page faults", LATENCY, THREAD_SAFE, CASES(cases), PARAMS(params))
