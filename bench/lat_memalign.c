/* The cost of aligned allocation in a heap that is full of holes. */
#include "probe.h"

/* The size is too large for glibc's fast bins, and no multiple of the alignment. */
enum { LIVE = 16, SIZE = 200, ALIGNMENT = 64 };

static uint64_t holes;
static void **heap;

static bool is_aligned(void *block)
{
	KEEP(block);
	return (uintptr_t)block % ALIGNMENT == 0;
}

/* Each hole has the right size, the wrong alignment and live neighbours. */
static void set_up(void)
{
	const uint64_t count = 4 * holes;
	uint64_t made = 0;

	probe_need_memory(2 * count * SIZE);
	heap = xcalloc(count + 1, sizeof *heap);
	for (uint64_t i = 0; i < count; i++)
		heap[i] = need_block(malloc(SIZE));
	for (uint64_t i = 0; i < count && made < holes; i++)
		if (!is_aligned(heap[i])) {
			free(heap[i++]);
			made++;
		}
	if (made < holes)
		skip("this allocator aligns most blocks anyway");
}

OPERATION(allocate_and_free)
{
	void *blocks[LIVE];

	for (int i = 0; i < LIVE; i++) {
		MUST_ZERO(posix_memalign(&blocks[i], ALIGNMENT, SIZE));
		PROVE(is_aligned(blocks[i]), "a block is not aligned");
		*(volatile char *)blocks[i] = 1;
	}
	for (int i = 0; i < LIVE; i++)
		free(blocks[i]);
}

static const struct probe_param params[] = {
    {"holes", "free blocks that do not fit", PARAM_COUNT, &holes, "1000", 'n',
     .max = 10000000, .phrase = "%s holes"},
};

static const struct probe_case cases[] = {
    {"pair", "posix_memalign",
     "16 blocks of 200 bytes, aligned to 64, are allocated and then freed: per block. "
     "The heap's holes have that size, but not that alignment.",
     set_up, allocate_and_free, .per_op = LIVE, .headline = "holes=1000",
     .detail = "holes=0", .full = "holes=100000",
     .guards = "an allocator that searches its free lists"},
};

PROBE("lat_memalign", "The cost of posix_memalign in a fragmented heap.",
      "63 Mappings and page faults", LATENCY, CASES(cases), PARAMS(params))
