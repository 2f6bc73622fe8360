/* The cost of starting a thread. */
#include "probe.h"

static void *give_back(void *argument)
{
	return argument;
}

OPERATION(create_and_join)
{
	static int token;
	void *result = NULL;

	MUST_ZERO(pthread_join(thread_start(give_back, &token), &result));
	if (result != &token)
		fail("the thread did not run");
}

static const struct probe_case cases[] = {
    {"create", "thread create + join",
     "A thread that just returns, on one CPU. libc may reuse its stack.",
     .run = create_and_join},
};

PROBE("lat_thread", "The cost of a thread.", THREADS, LATENCY, THREAD_SAFE, CASES(cases))
