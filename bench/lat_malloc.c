/* The cost of libc's allocator, in time and in memory. */
#include "work/memory.h"

enum { LIVE = 16, LARGE = 4, SMALLEST = 16 };

static uint64_t size, live;
static void *volatile kept_block;

OPERATION(allocate_and_free)
{
	char *blocks[LIVE];

	for (int i = 0; i < LIVE; i++)
		*(volatile char *)(blocks[i] = need_block(malloc(size))) = 1;
	for (int i = 0; i < LIVE; i++)
		free(blocks[i]);
}

OPERATION(allocate_large)
{
	char *blocks[LARGE];

	for (int i = 0; i < LARGE; i++)
		touch_pages(blocks[i] = need_block(malloc(size)), size);
	for (int i = 0; i < LARGE; i++)
		free(blocks[i]);
}

/* What one round dirties, the next must find cleared. */
OPERATION(allocate_zeroed)
{
	volatile char *blocks[LIVE];

	for (int i = 0; i < LIVE; i++) {
		blocks[i] = need_block(calloc(size, 1));
		PROVE(!blocks[i][0] && !blocks[i][size - 1],
		      "a block from calloc is not zero");
		blocks[i][0] = blocks[i][size - 1] = 1;
	}
	for (int i = 0; i < LIVE; i++)
		free((void *)blocks[i]);
}

/*
 * What the program freed before would decide which buffers grow in place, and whether
 * each free shrinks the heap. So its holes are filled, and room is left below the top.
 */
static void leave_room(void)
{
	enum { SIZES = 64, OF_EACH = 8, PLUGS = 30000 };
	char *blocks[LIVE];

	for (size_t i = 0; i < PLUGS; i++)
		kept_block = need_block(
		    malloc(SMALLEST * (i < SIZES * OF_EACH ? 1 + i % SIZES : 1)));
	for (int i = 0; i < LIVE; i++)
		kept_block = blocks[i] = need_block(malloc(size));
	for (int i = 0; i < LIVE - 1; i++)
		free(blocks[i]);
}

/* Two buffers, since one alone could always grow in place. */
OPERATION(grow)
{
	volatile char *buffers[2] = {NULL, NULL};

	for (uint64_t had = 0, next; had < size; had = next) {
		next = min_u64(max_u64(had + had / 2, SMALLEST), size);
		for (int i = 0; i < 2; i++) {
			buffers[i] = need_block(realloc((void *)buffers[i], next));
			PROVE(!had || buffers[i][had - 1] == (char)(had + i),
			      "realloc lost a buffer's contents");
			buffers[i][next - 1] = (char)(next + i);
		}
		probe_count(2);
	}
	free((void *)buffers[0]);
	free((void *)buffers[1]);
}

/*
 * The mix: a live heap of many sizes and lifetimes, the same in every run. Three steps in
 * four replace one of the young blocks, which so have short lives.
 */
enum { YOUNG = 64, AGEING_STEPS = 4, SURVIVORS = 10 };

static _Thread_local struct block {
	volatile uint8_t *at;
	size_t size;
} * heap;
static _Thread_local uint64_t state;

/* From 16 bytes to 8k, each doubling half as likely as the last: a mean of 120. */
static size_t draw_size(void)
{
	const uint32_t bits = quick_random(&state);

	return (16 + (bits >> 28)) << __builtin_ctz(bits >> 16 | 256);
}

static struct block *draw_block(void)
{
	const uint32_t bits = quick_random(&state);
	const uint64_t among[] = {YOUNG, YOUNG, YOUNG, live};

	return &heap[(bits & 0x3fffffff) * among[bits >> 30] >> 30];
}

static void take(struct block *block)
{
	block->size = draw_size();
	block->at = need_block(malloc(block->size));
	block->at[0] = block->at[block->size - 1] = (uint8_t)(block - heap);
}

static void give_back(struct block *block)
{
	PROVE(block->at[0] == (uint8_t)(block - heap), "a block was overwritten");
	free((void *)block->at);
	block->size = 0;
}

static void replace_blocks(uint64_t steps)
{
	while (steps--) {
		struct block *block = draw_block();

		give_back(block);
		take(block);
	}
}

static void report_resident(const char *stat, const char *label, uint64_t before)
{
	struct figure figure = {stat, label, .unit = RATIO, .better = LOWER};
	const uint64_t resident = os_resident_bytes();
	uint64_t asked = 0;

	for (uint64_t i = 0; i < live; i++)
		asked += heap[i].size;
	figure.value = (double)(resident - before) / (double)asked;
	if (probe_typed("as"))
		figure.missing = "threads share their resident memory";
	else if (!resident)
		figure.missing = "this system does not say how much memory is resident";
	else if (resident < before + asked)
		figure.missing = "the allocator used memory that was resident before";
	probe_report(figure);
}

/* A fixed number of steps, so that the memory does not depend on the machine's speed. */
static void fill_heap(void)
{
	probe_need_memory(live * 256);
	heap = (struct block *)touched_buffer(live * sizeof *heap, NORMAL_PAGES);

	const uint64_t before = os_resident_bytes();

	for (uint64_t i = 0; i < live; i++)
		take(&heap[i]);
	for (int i = 0; i < AGEING_STEPS; i++, probe_alive())
		replace_blocks(live);
	for (uint64_t i = 0; i < live; i++)
		memset((void *)heap[i].at, (uint8_t)i, heap[i].size);
	report_resident("rss", "RSS ratio", before);
	for (uint64_t i = 0; i < live; i++)
		if (i % SURVIVORS)
			give_back(&heap[i]);
	report_resident("rss_freed", "RSS ratio, freed", before);
	for (uint64_t i = 0; i < live; i++)
		if (i % SURVIVORS)
			take(&heap[i]);
}

static const struct probe_param params[] = {
    SIZE_PARAM(size, "of a block", "64", .max = GIB, .memory = LIVE,
               .cases = "pair|large|calloc|realloc"),
    {"live", "blocks in the heap", PARAM_COUNT, &live, "20000", .min = 1000,
     .max = 100000000, .cases = "mix", .phrase = "%s live"},
};

static const struct probe_case cases[] = {
    {"pair", "malloc + free",
     "16 blocks are allocated, each has a byte written, and all are freed: per block.",
     .run = allocate_and_free, .per_op = LIVE, .headline = "size=64",
     .detail = "size=4k,256k", .full = "size=16..4m*4", .axes = "size"},
    {"mix", "malloc mix",
     "One free and one malloc in a heap of 16-byte to 8k blocks, most of them small and "
     "short-lived. The RSS ratio is the resident memory that the heap adds, over its "
     "live bytes: when it is full, and just after nine blocks in ten are freed.",
     fill_heap, replace_blocks, .full = "live=1000000", .full_ms = 800,
     .guards = "slower size classes and free lists, and fragmentation"},
    {"realloc", "realloc, growing",
     "Two buffers take turns to grow by half, from 16 bytes to the size: per realloc, "
     "with a share of the two frees. The heap has room for them.",
     leave_room, .run = grow, .finish = per_counted, .headline = "size=64k",
     .detail = "size=1k,4m", .axes = "size"},
    {"calloc", "calloc + free", "As pair, with calloc. Both ends are read and written.",
     .run = allocate_zeroed, .per_op = LIVE, .detail = "size=64,4k,256k", .axes = "size"},
    {"large", "malloc + fill + free",
     "As pair, with 4 blocks that have every page written. Memory that the allocator "
     "gives back to the kernel must be faulted in again.",
     .run = allocate_large, .per_op = LARGE, .headline = "size=256k",
     .detail = "size=16k,64k,120k,128k,1m", .full = "size=4m,31m,32m", .axes = "size",
     .flags = STREAMS, .guards = "changes to the mmap and trim thresholds"},
};

PROBE("lat_malloc", "The cost of malloc and free.", "63 Mappings and page faults",
      LATENCY, THREAD_SAFE, CASES(cases), PARAMS(params), .version = 3)
