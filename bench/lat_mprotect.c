/* The cost of changing a mapping's protection. */
#include "work/memory.h"

static uint64_t size;
static _Thread_local char *buffer;

static void set_up(void)
{
	/* In the middle of a mapping, so that each call splits or merges it. */
	buffer = touched_buffer(size + 2 * page_size(), NORMAL_PAGES) + page_size();
}

REPEAT(run, ((void)MUST(mprotect(buffer, size, PROT_READ)),
             MUST(mprotect(buffer, size, PROT_READ | PROT_WRITE))))

static const struct probe_param params[] = {BUFFER_PARAM(size, "4k")};

static const struct probe_case cases[] = {
    {"toggle", "mprotect",
     "Making touched pages within a mapping read-only, and back: per call.", set_up, run,
     .per_op = 2, .headline = "size=4k", .detail = "size=1m", .full = "size=4k..64m*4",
     .axes = "size"},
};

PROBE("lat_mprotect", "The cost of mprotect.", "61 Mappings and page faults", LATENCY,
      THREAD_SAFE, CASES(cases), PARAMS(params))
