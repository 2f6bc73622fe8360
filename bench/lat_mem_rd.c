/* Memory latency by size, and the cache levels that it shows. */
#include "work/further.h"
#include "work/memory.h"

static uint64_t size, pages, stride, largest, random_order;
static char *buffer;

static void set_up(void)
{
	const uint64_t spacing = probe_variant() ? stride : line_size();

	if (spacing % sizeof(void *))
		bad_usage("the stride must be a multiple of %zu", sizeof(void *));
	if (size < spacing)
		skip("the size is less than one step");
	buffer = touched_buffer(size, pages);
	chain_build(
	    (struct chain){buffer, size / spacing, spacing, .in_order = probe_variant()});
}

static void finish(struct tally *tally)
{
	chain_check();
	if (pages == NORMAL_PAGES)
		need_normal_pages(buffer, size);
	report_cycles(tally->ns / (double)tally->ops);
}

/* lmbench's form: lat_mem_rd [-t] MB [STRIDE...] */
static void prepare(void)
{
	if (largest)
		probe_set("size", kept("512..%s+", size_text(largest).s));
	if (largest || probe_typed("size") || probe_typed("stride") ||
	    probe_typed("pages"))
		probe_choose(probe_typed("stride") && !random_order ? "stride"
		                                                    : "random");
}

static const struct probe_param params[] = {
    {"largest", "sweep up to this size; in MiB if bare", PARAM_SIZE, &largest,
     .positional = true, .unnamed = true, .min = 512, .bare_unit = MIB},
    {"stride", "bytes between loads", PARAM_SIZE, &stride, "128", .positional = true,
     .min = 4, .cases = "stride", .phrase = "stride %s"},
    {"pages", "kind of page", PARAM_WORD, &pages, "normal", .words = PAGES_WORDS,
     .cases = "random|stride", .phrase = "%s pages"},
    {"size", "working set", PARAM_SIZE, &size, .min = 512, .memory = 1,
     .cases = "random|stride"},
    {"random", "the random case, whatever the strides", PARAM_SWITCH, &random_order,
     .flag = 't', .unnamed = true},
};

static const struct probe_case cases[] = {
    {"l1", "L1 cache",
     "The height and edge of that cache's plateau in a random curve, in huge pages if "
     "possible. Each point is the best of many short batches. The size is where the step "
     "begins, to an eighth of a doubling; if scattered pages blur the step, the roundest "
     "size on it. A note gives the system's own figure if that differs.",
     .measure = measure_cache, .variant = 0, .cost_ms = 50},
    {"l2", "L2 cache", "The same for the second level.", .measure = measure_cache,
     .variant = 1, .cost_ms = 100},
    {"l3", "L3 cache", "And the third, of which a guest may find only its share.",
     .measure = measure_cache, .variant = 2, .flags = SLOW, .cost_ms = 500},
    {"memory", "main memory",
     "The same chain, at three or more times the last cache's size.",
     .measure = measure_main_memory, .flags = SLOW, .cost_ms = 250},
    {"random", "random load",
     "A load that needs the one before, in one random cycle over every line. No "
     "prefetcher can follow it. TLB misses count.",
     set_up, chain_follow, finish, .detail = "pages=normal,huge/size=4k..MEM",
     .full = "pages=normal,huge/size=512..MEM+", .axes = "size"},
    {"stride", "strided load",
     "The same backwards at a fixed stride, which prefetchers do follow.", set_up,
     chain_follow, finish, .variant = 1, .detail = "stride=128/size=4k..MEM",
     .axes = "size", .flags = ON_REQUEST},
};

PROBE("lat_mem_rd", "The latency of a load.", MEMORY_LATENCY, LATENCY, CASES(cases),
      PARAMS(params), .prepare = prepare)
