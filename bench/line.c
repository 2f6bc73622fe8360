/* The size of a cache line. */
#include "work/memory.h"

static uint64_t ignored, verbose;

static void measure(void)
{
	const uint64_t size = measure_line(), reported = machine_caches()->level[0].line;

	if (!size)
		skip("no clear step between a hit and a miss");
	probe_report((struct figure){
	    .value = (double)size,
	    .unit = BYTES,
	    .note = reported ? kept("the system reports %" PRIu64, reported)
	                     : "the system reports no size"});
}

static const struct probe_param params[] = {
    {"size", "for lmbench's scripts; 256k is always enough", PARAM_SIZE, &ignored,
     .flag = 'M', .unnamed = true, .min = 1},
    {"verbose", "print lmbench's longer line", PARAM_SWITCH, &verbose, .flag = 'v',
     .unnamed = true},
};

static const struct probe_case cases[] = {
    {"size", "cache line",
     "The least distance from a load that missed L1 at which the next one misses too.",
     .measure = measure, .detail = ""},
};

PROBE("line", "The size of a cache line, by timing.", HARDWARE, BYTES, CASES(cases),
      PARAMS(params))
