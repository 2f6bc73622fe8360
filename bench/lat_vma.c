/* The kernel's record of a mapping, apart from its pages. */
#include "work/files.h"

static uint64_t size;
static _Thread_local int fd;

static void open_file(void)
{
	fd = memory_file(page_size());
}

REPEAT(map_anonymous, xmunmap(xprivate(size), size))
REPEAT(map_file, xmunmap(xmmap(size, PROT_READ | PROT_WRITE, MAP_SHARED, fd), size))

/* The middle of a large mapping shares its page table with no other. */
OPERATION(map_with_table)
{
	volatile char *map = xmmap(size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1);

	os_want_huge_pages((char *)map, size, false);
	PROVE(!map[size / 2], "new memory is not zero");
	xmunmap((char *)map, size);
}

static void move_break(uint64_t n)
{
	char *end = MUST_OR_SKIP(os_break(), "brk");
	const size_t page = page_size();

	while (n--) {
		MUST(os_set_break(end + page));
		MUST(os_set_break(end));
	}
}

static const struct probe_param params[] = {
    SIZE_PARAM(size, "of the mapping", "4m", .memory = 1, .cases = "anon|file|table"),
};

static const struct probe_case cases[] = {
    {"anon", "mmap + munmap, untouched", "Private memory that is never touched.",
     .run = map_anonymous, .headline = "size=4m", .detail = "size=4k",
     .full = "size=128m", .flags = THREAD_SAFE,
     .guards = "slower trees, locks and allocation of mappings"},
    {"file", "mmap + munmap, file", "The same for a shared mapping of a file in memory.",
     open_file, map_file, .detail = "size=4m", .flags = THREAD_SAFE,
     .guards = "slower linking of a mapping to its file"},
    {"table", "mmap, one read, munmap",
     "One page in the middle is read; on Linux, after a madvise against huge pages.",
     .run = map_with_table, .detail = "size=4m", .flags = THREAD_SAFE,
     .guards = "slower making and freeing of page tables"},
    {"brk", "brk, up and down",
     "Two calls: the heap gains an untouched page, and loses it.", .run = move_break,
     .guards = "slower growing and splitting of mappings"},
};

PROBE("lat_vma", "The cost of a mapping, apart from its pages.", MAPPINGS, LATENCY,
      CASES(cases), PARAMS(params))
