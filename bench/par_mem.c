/* How many loads can be in flight at once. */
#include <math.h>

#include "work/memory.h"

enum { MOST = 32 };

static uint64_t size, ways;
static void *heads[MOST];

static inline __attribute__((always_inline)) void follow_some(uint64_t steps,
                                                              const int count)
{
	void *at[MOST];

	memcpy(at, heads, count * sizeof *at);
	while (steps--) {
		_Pragma("GCC unroll 32") for (int i = 0; i < count; i++) at[i] =
		    *(void *volatile *)at[i];
	}
	memcpy(heads, at, count * sizeof *at);
}

/* A constant count lets the chains stay in registers. */
static void follow(uint64_t steps)
{
#define WAYS(count)                                                                      \
	if (ways == (count))                                                             \
	follow_some(steps, count)
	WAYS(1);
	WAYS(2);
	WAYS(4);
	WAYS(8);
	WAYS(12);
	WAYS(16);
	WAYS(24);
	WAYS(32);
}

static void measure(void)
{
	static const uint64_t counts[] = {1, 2, 4, 8, 12, 16, 24, MOST};
	enum { STEPS = 1024, BATCHES = 6 };
	struct chain chain = {touched_buffer(size, LARGEST_PAGES), size / line_size(),
	                      .spacing = line_size()};
	double alone = 0, most = 1;

	chain_build(chain);
	/* Each try starts where the last ended, so it finds nothing in cache. */
	for (uint64_t try = 0, start = 0;
	     try < COUNT(counts) && counts[try] <= chain.links;
	     try++, start += ways * STEPS * BATCHES) {
		const uint64_t apart =
		    min_u64(STEPS * BATCHES, chain.links / (ways = counts[try]));

		for (uint64_t i = 0; i < ways; i++)
			heads[i] = chain_link(start + i * apart);

		const double ns = best_ns(follow, STEPS, BATCHES) / (double)ways;

		PROVE(heads[0] == chain_link(start + STEPS * BATCHES),
		      "the chain did not end where it should");
		alone = ways == 1 ? ns : alone;
		most = fmax(most, alone / ns);
	}
	probe_report((struct figure){.value = most, .unit = NUMBER, .better = HIGHER});
}

static const struct probe_param params[] = {
    {"size", "working set", PARAM_SIZE, &size, "MEM", 'M', .min = 4 * KIB, .memory = 1,
     .tiered = true},
    LINE_PARAM,
};

static const struct probe_case cases[] = {
    {"loads", "loads in flight",
     "How many times faster loads go on up to 32 random chains at once than on one.",
     .measure = measure, .detail = "size=L1,L2,MEM", .full = "size=4k..MEM",
     .axes = "size"},
};

PROBE("par_mem", "Memory-level parallelism.", HARDWARE, NUMBER, CASES(cases),
      PARAMS(params))
