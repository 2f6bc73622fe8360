/* The kernels of STREAM and STREAM2, on arrays of doubles. */
#include "work/memory.h"

enum { DAXPY = STREAM_TRIAD + 1, FILL, SUM, LANES = 8 };

static uint64_t size, count, set, passes;
static double *to, *a, *b, total;

static const int arrays_used[] = {2, 2, 3, 3, [DAXPY] = 3, [FILL] = 1, [SUM] = 1};

static void set_up(void)
{
	/* Staggered, so that the arrays do not compete for the same cache sets. */
	const uint64_t stagger = 1280 / sizeof(double);

	size -= size % widest_loops()->block;
	count = size / sizeof(double);
	to = (double *)touched_buffer(3 * (size + stagger * sizeof(double)),
	                              LARGEST_PAGES);
	a = to + count + stagger;
	b = a + count + stagger;
	for (uint64_t i = 0; i < count; i++) {
		a[i] = (int)(i & 1023) + 1;
		b[i] = (int)(i & 63) + 2;
		to[i] = 0;
	}
	probe_fact("vector_loop", widest_loops()->name);
	probe_per_op(arrays_used[probe_variant()] * (double)size);
}

REPEAT(run, widest_loops()->stream(probe_variant(), to, a, b, size))
REPEAT(daxpy, (widest_loops()->stream(STREAM_TRIAD, to, to, b, size), passes++))

static void fill(uint64_t n)
{
	loop_store(widest_loops(), false, (char *)to, NULL, size, n);
}

/* Several sums, so that no add waits for the one before. */
OPERATION(sum)
{
	const double *from = a;
	double sums[LANES] = {0};

	KEEP(from);
	for (uint64_t i = 0; i + LANES <= count; i += LANES) {
		_Pragma("GCC unroll 8") for (int lane = 0; lane < LANES; lane++)
		    sums[lane] += from[i + lane];
	}
	for (int lane = 0; lane < LANES; lane++)
		total += sums[lane];
	passes++;
}

/* Small whole numbers, so every result is exact. */
static void verify(void)
{
	const int kernel = probe_variant();
	double filled = 0, once = 0;

	memset(&filled, FILLER, sizeof filled);
	for (uint64_t i = 0; i < count; once += a[i++]) {
		const double wanted[] = {[STREAM_COPY] = a[i],
		                         [STREAM_SCALE] = STREAM_FACTOR * a[i],
		                         [STREAM_ADD] = a[i] + b[i],
		                         [STREAM_TRIAD] = a[i] + STREAM_FACTOR * b[i],
		                         [DAXPY] = (double)passes * STREAM_FACTOR * b[i],
		                         [FILL] = filled};

		PROVE(kernel == SUM || to[i] == wanted[kernel],
		      "element %" PRIu64 " is wrong", i);
	}
	PROVE(kernel != SUM || total == once * (double)passes, "the sum is wrong");
}

static void prepare(void)
{
	if (set == 2)
		probe_choose("fill|copy2|daxpy|sum");
}

static const struct probe_param params[] = {
    {"size", "bytes in each of the three arrays", PARAM_SIZE, &size, "MEM", 'M',
     .min = 512, .memory = 3, .tiered = true},
    {"set", "which kernels: 1 for STREAM's, 2 for STREAM2's", PARAM_COUNT, &set, "1", 'v',
     .min = 1, .max = 2, .unnamed = true},
};

#define KERNEL(how, which)                                                               \
	set_up, how, .check = verify, .variant = (which), .detail = "size=MEM"
#define FIRST(which) KERNEL(run, which), .full = "size=MEM_EACH/copies=ALL"
#define SECOND(how, which) KERNEL(how, which), .flags = ON_REQUEST

static const struct probe_case cases[] = {
    {"copy", "STREAM copy", "to = a; 16 bytes an element.", FIRST(STREAM_COPY)},
    {"scale", "STREAM scale", "to = 3a; 16 bytes.", FIRST(STREAM_SCALE)},
    {"add", "STREAM add", "to = a + b; 24 bytes.", FIRST(STREAM_ADD)},
    {"triad", "STREAM triad", "to = a + 3b; 24 bytes.", FIRST(STREAM_TRIAD)},
    {"fill", "STREAM2 fill", "to = a constant; 8 bytes.", SECOND(fill, FILL)},
    {"copy2", "STREAM2 copy", "The same as copy.", SECOND(run, STREAM_COPY)},
    {"daxpy", "STREAM2 daxpy", "to = to + 3b; 24 bytes.", SECOND(daxpy, DAXPY)},
    {"sum", "STREAM2 sum", "The sum of a, in eight parts; 8 bytes.", SECOND(sum, SUM)},
};

PROBE("stream",
      "The STREAM kernels with ordinary stores, counting bytes read and written. "
      "The mean rate, where STREAM itself gives the best.",
      MEMORY_BANDWIDTH, BANDWIDTH, OPTIONAL, CASES(cases), PARAMS(params),
      .prepare = prepare)
