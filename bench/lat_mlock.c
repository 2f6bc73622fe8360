/* The cost of locking pages in memory. */
#include "work/memory.h"

static uint64_t size;
static char *buffer;

static void set_up(void)
{
	buffer = touched_buffer(size, NORMAL_PAGES);
	if (mlock(buffer, size))
		skip("cannot lock %s: %s", size_text(size).s, strerror(errno));
	MUST(munlock(buffer, size));
}

OPERATION(lock_and_unlock)
{
	MUST(mlock(buffer, size));
	MUST(munlock(buffer, size));
}

static const struct probe_param params[] = {BUFFER_PARAM(size, "64k")};

static const struct probe_case cases[] = {
    {"pair", "mlock + munlock", "Both calls, on touched pages.", set_up, lock_and_unlock,
     .detail = "size=64k", .guards = "slower moves of pages between the LRU lists"},
};

PROBE("lat_mlock", "The cost of mlock.", "61 Mappings and page faults", LATENCY,
      CASES(cases), PARAMS(params))
