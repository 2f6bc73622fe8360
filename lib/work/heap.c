#include "work/heap.h"

#include "work/buffer.h"

/* Three steps in four replace one of the young blocks, which so have short lives. */
enum { YOUNG = 64, AGEING_STEPS = 4, SURVIVORS = 10 };

static _Thread_local struct block {
	volatile uint8_t *at;
	size_t size;
} * heap;
static _Thread_local uint64_t count, state;

/* From 16 bytes to 8k, each doubling half as likely as the last: a mean of 120. */
static size_t draw_size(void)
{
	const uint32_t bits = quick_random(&state);

	return (16 + (bits >> 28)) << __builtin_ctz(bits >> 16 | 256);
}

static struct block *draw_block(void)
{
	const uint32_t bits = quick_random(&state);
	const uint64_t among[] = {YOUNG, YOUNG, YOUNG, count};

	return &heap[(bits & 0x3fffffff) * among[bits >> 30] >> 30];
}

static void allocate(struct block *block)
{
	block->size = draw_size();
	block->at = need_block(malloc(block->size));
	block->at[0] = block->at[block->size - 1] = (uint8_t)(block - heap);
}

static void release(struct block *block)
{
	PROVE(block->at[0] == (uint8_t)(block - heap), "a block was overwritten");
	free((void *)block->at);
	block->size = 0;
}

void heap_replace(uint64_t steps)
{
	while (steps--) {
		struct block *block = draw_block();

		release(block);
		allocate(block);
	}
}

static void report_resident(const char *stat, const char *label, uint64_t before)
{
	struct figure figure = {stat, label, .unit = RATIO, .better = LOWER};
	const uint64_t resident = os_resident_bytes();
	uint64_t live = 0;

	for (uint64_t i = 0; i < count; i++)
		live += heap[i].size;
	figure.value = (double)(resident - before) / (double)live;
	if (probe_typed("as"))
		figure.missing = "threads share their resident memory";
	else if (!resident)
		figure.missing = "this system does not say how much memory is resident";
	else if (resident < before + live)
		figure.missing = "the allocator used memory that was resident before";
	probe_report(figure);
}

/* A fixed number of steps, so that the memory does not depend on the machine's speed. */
void heap_start(uint64_t blocks)
{
	count = blocks;
	probe_need_memory(count * 256);
	heap = (struct block *)touched_buffer(count * sizeof *heap, NORMAL_PAGES);

	const uint64_t before = os_resident_bytes();

	for (uint64_t i = 0; i < count; i++)
		allocate(&heap[i]);
	for (int i = 0; i < AGEING_STEPS; i++, probe_alive())
		heap_replace(count);
	for (uint64_t i = 0; i < count; i++)
		memset((void *)heap[i].at, (uint8_t)i, heap[i].size);
	report_resident("rss", "RSS ratio", before);
	for (uint64_t i = 0; i < count; i++)
		if (i % SURVIVORS)
			release(&heap[i]);
	report_resident("rss_freed", "RSS ratio, freed", before);
	for (uint64_t i = 0; i < count; i++)
		if (i % SURVIVORS)
			allocate(&heap[i]);
}
