/* The cost of giving pages back. */
#include "work/memory.h"

static uint64_t size;
static _Thread_local char *buffer;

static void set_up(void)
{
	buffer = fresh_buffer(size, NORMAL_PAGES);
	if (madvise(buffer, size, probe_variant()) && errno == EINVAL)
		skip("this kernel does not know that advice");
}

OPERATION(discard)
{
	probe_pause();
	touch_pages(buffer, size);
	probe_resume();
	MUST(madvise(buffer, size, probe_variant()));
}

static void check(void)
{
	if (probe_variant() == MADV_DONTNEED && *buffer)
		skip("MADV_DONTNEED is only a hint here: the pages stayed");
	if (probe_variant() == MADV_FREE && os_clean_bytes(buffer, size) < (size + 1) / 2)
		skip("nothing shows that the kernel may now take the pages");
}

static const struct probe_param params[] = {BUFFER_PARAM(size, "64k")};

static const struct probe_case cases[] = {
    {"dontneed", "madvise DONTNEED",
     "Dropping touched pages; faulting them in is left out.", set_up, discard,
     .check = check, .variant = MADV_DONTNEED, .headline = "size=64k",
     .detail = "size=4m", .full = "size=4k..64m*4", .axes = "size",
     .guards = "more TLB flushes, and slower freeing of pages"},
    {"free", "madvise FREE",
     "Letting the kernel take touched pages when it needs them. On FreeBSD, this is how "
     "an allocator gives pages back.",
     set_up, discard, .check = check, .variant = MADV_FREE, .headline = "size=64k",
     .full = "size=4k..64m*4", .axes = "size"},
};

PROBE("lat_madvise", "The cost of madvise.", "61 Mappings and page faults", LATENCY,
      THREAD_SAFE, CASES(cases), PARAMS(params))
