/* The cost of starting a thread. */
#include "probe.h"

REPEAT(create_and_join, thread_create_and_join())

static const struct probe_case cases[] = {
    {"create", "thread create + join",
     "A thread that just returns, on one CPU. libc may reuse its stack.",
     .run = create_and_join},
};

PROBE("lat_thread", "The cost of a thread.", THREADS, LATENCY, THREAD_SAFE, CASES(cases))
