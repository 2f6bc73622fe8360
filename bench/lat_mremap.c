/* The cost of growing and moving a mapping. */
#include "work/memory.h"

enum { STEP = 64 * KIB };

static uint64_t size;
static char *here, *there;

/*
 * A page apart, so that the kernel cannot move whole page tables. The address decides
 * how many tables a move makes and frees, so the first page is always a table's first.
 */
static void set_up_move(void)
{
	const uint64_t page = page_size(), table_span = page / sizeof(void *) * page;

	size = whole_pages(size, NORMAL_PAGES);
	char *reserved = xmmap(table_span + 2 * (size + page), PROT_NONE,
	                       MAP_PRIVATE | MAP_ANONYMOUS, -1);

	here = reserved + table_span - (uintptr_t)reserved % table_span;
	there = here + size + page;
	MUST(mprotect(here, size, PROT_READ | PROT_WRITE));
	os_want_huge_pages(here, size, false);
	touch_pages(here, size);
}

static void move(uint64_t n)
{
	while (n--) {
		MUST_OR_SKIP(os_remap(here, size, size, there), "mremap");
		MUST(os_remap(there, size, size, here));
	}
	/* Or libc could put something in the gap, and the next move would destroy it. */
	probe_pause();
	MUST(
	    mmap(there, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0));
	probe_resume();
}

static void check_pages(void)
{
	for (uint64_t at = 0; at < size; at += page_size())
		PROVE(here[at], "a page was lost in a move");
}

static void set_up_growth(void)
{
	const uint64_t steps = size / STEP;

	if (!steps)
		bad_usage("grow needs a size of at least 64k");
	probe_per_op((double)steps);
}

OPERATION(grow)
{
	char *map = fresh_buffer(STEP, NORMAL_PAGES);
	uint64_t length = STEP;

	for (; length <= size; length += STEP) {
		map[length - 1] = 1;
		map = MUST_OR_SKIP(os_remap(map, length, length + STEP, NULL), "mremap");
		PROVE(map[STEP - 1], "a page was lost in a move");
	}
	xmunmap(map, length);
}

static const struct probe_param params[] = {
    SIZE_PARAM(size, "how much is moved, or added", "1m", .memory = 2),
};

static const struct probe_case cases[] = {
    {"move", "mremap, move", "Touched pages go to another address and back: per call.",
     set_up_move, move, .per_op = 2, .check = check_pages, .headline = "size=1m",
     .detail = "size=4k", .full = "size=4k..64m*4", .axes = "size",
     .guards = "slower copying of page table entries, and new checks on each call"},
    {"grow", "mremap, grow",
     "As realloc does: a mapping gains 64k at a time, and moves when it must. Per call, "
     "with one write fault and a share of the munmap.",
     set_up_growth, grow, .detail = "size=4m",
     .guards = "a slower realloc of large blocks"},
};

PROBE("lat_mremap", "The cost of mremap.", "61 Mappings and page faults", LATENCY,
      CASES(cases), PARAMS(params))
