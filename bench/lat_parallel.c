/* One thread on every CPU, in one process: threads share locks that processes don't. */
#include "probe.h"

enum { BLOCKS = 16, BLOCK_SIZE = 64, SLOTS = 64 };

static _Thread_local int ends[2];

static void open_pipe(void)
{
	MUST(pipe(ends));
}

OPERATION(write_and_read)
{
	static _Thread_local uint32_t sent;
	uint32_t received = 0;

	sent++;
	xwrite(ends[1], &sent, sizeof sent);
	xread(ends[0], &received, sizeof received);
	PROVE(received == sent, "the pipe gave back other bytes");
}

static _Thread_local atomic_uint word;

static void need_futex(void)
{
	MUST_OR_SKIP(os_futex_wake(&word), "futex");
}

OPERATION(wake_and_wait)
{
	PROVE(!MUST(os_futex_wake(&word)), "a thread was woken, though none waited");
	MUST(os_futex_wait(&word, 1));
}

struct block {
	struct block *next;
	int maker;
};

static _Thread_local int self;
static _Thread_local uint64_t seed;

static void count_blocks(void)
{
	self = probe_copy();
	seed = (uint64_t)self;
	probe_per_op(BLOCKS);
}

static struct block *allocate_list(void)
{
	struct block *list = NULL;

	for (int i = 0; i < BLOCKS; i++) {
		struct block *block = need_block(malloc(BLOCK_SIZE));

		*block = (struct block){list, self};
		list = block;
		KEEP(list);
	}
	return list;
}

static void free_list(struct block *list)
{
	int count = 0;

	for (struct block *next; list; list = next, count++) {
		next = list->next;
		free(list);
	}
	PROVE(count == BLOCKS, "a list came back with %d blocks", count);
}

REPEAT(allocate_and_free, free_list(allocate_list()))

static struct {
	_Alignas(128) struct block *_Atomic list;
} slots[SLOTS];
static atomic_bool crossed;

/* Nobody waits for anybody. All begin at one slot, so two threads are sure to meet. */
OPERATION(swap_and_free)
{
	static _Thread_local uint64_t slot;
	struct block *list = atomic_exchange(&slots[slot].list, allocate_list());

	slot = random_below(&seed, SLOTS);
	if (!list)
		return;
	if (list->maker != self && !crossed)
		crossed = true;
	free_list(list);
}

static void check_crossed(void)
{
	if (!crossed)
		skip("needs two or more threads");
}

REPEAT(map_and_unmap, xmunmap(xprivate(MIB), MIB))
REPEAT(create_and_join, thread_create_and_join())

#define EVERY_CPU .headline = "copies=ALL/as=threads", .full = "copies=1..ALL/as=threads"

static const struct probe_case cases[] = {
    {"pipe", "own pipe",
     "A write of 4 bytes to the thread's own pipe, and their read. Guards against "
     "cache lines or locks that unrelated descriptors share.",
     open_pipe, write_and_read, EVERY_CPU},
    {"futex", "own " OS_FUTEX,
     "A wake that finds no waiter, and a wait that need not sleep. Guards against "
     "contention on the futex hash, as in Linux 6.16's private one.",
     need_futex, wake_and_wait, EVERY_CPU},
    {"malloc", "malloc",
     "malloc and free of 16 blocks of 64 bytes: per block. Guards against threads that "
     "share an arena, as when glibc has miscounted the CPUs.",
     count_blocks, allocate_and_free, EVERY_CPU},
    {"remote", "remote free",
     "The same, but the 16 are swapped for those in a random slot of a shared table, so "
     "N threads free all but 1 in N for another. Guards against a slower return of "
     "blocks to another thread's arena.",
     count_blocks, swap_and_free, .check = check_crossed,
     .headline = "copies=ALL/as=threads", .flags = SPINS},
    {"mmap", "mmap",
     "mmap and munmap of 1m that is never touched. Guards against a slower or longer "
     "held lock on the address space.",
     .run = map_and_unmap, EVERY_CPU},
    {"create", "new thread",
     "Creating and joining a thread on the creator's CPU. Guards against contention in "
     "clone, exit and libc's cache of stacks.",
     .run = create_and_join, EVERY_CPU, .flags = CROWDED},
};

PROBE("lat_parallel",
      "One thread on every CPU, in one process: the time of each. Add as=processes to "
      "see what is due to sharing it.",
      THREADS, LATENCY, THREAD_SAFE, CASES(cases))
