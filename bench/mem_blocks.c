/* Threads that read or write a small block of memory, over and over. */
#include "work/crew.h"

static uint64_t threads, size, shared, ms, expected;
static char *first_block;
static const struct loop_set *scalar;

static void take_block(struct worker *worker)
{
	worker->own =
	    shared && first_block ? first_block : touched_buffer(size, NORMAL_PAGES);
	first_block = memset(worker->own, probe_variant() ? 0 : FILLER, size);
	expected = sum_words(first_block, size);
}

static void use_block(struct worker *worker)
{
	if (probe_variant())
		loop_store(scalar, false, worker->own, NULL, size, 1);
	else
		check_sum(loop_sum(scalar, worker->own, size, 1), expected);
	worker->bytes += size;
}

static void measure(void)
{
	probe_need_memory(shared ? size : size * threads);
	scalar = loops_named("portable");
	crew_run((struct crew){threads, use_block, .ms = ms, .prepare = take_block});
	for (const struct worker *at = crew_result.workers;
	     at < crew_result.workers + threads; at++)
		PROVE(!at->bytes || !memchr(at->own, 0, size), "a block was not filled");
	crew_report(BANDWIDTH);
}

static const struct probe_param params[] = {
    THREADS_PARAM(threads, "8"),
    {"size", "the block", PARAM_SIZE, &size, "1k", .min = 8},
    {"scope", "a block each, or one for all", PARAM_WORD, &shared, "private",
     .words = "private|shared"},
    DURATION_PARAM(ms, "100"),
};

static const struct probe_case cases[] = {
    {"read", "memory read", "A request adds up the block, a 64-bit word at a time.",
     .measure = measure, .detail = "threads=8/scope=private,shared", .cost_ms = 110},
    {"write", "memory write",
     "A request stores to every word of it. A shared block is no headline: it times the "
     "cache lines' way between cores, as lat_core does, and that depends on where they "
     "lie.",
     .measure = measure, .variant = 1, .headline = "threads=8/scope=private",
     .detail = "threads=8/scope=shared", .cost_ms = 110},
};

PROBE(
    "mem_blocks",
    "sysbench's memory job, in our own code. The block stays in cache, and each request "
    "includes a look at the clock: for memory's speed, see bw_mem.",
    WORKLOADS, BANDWIDTH, UNPINNED | SLOW, CASES(cases), PARAMS(params))
