/* The cost of atomic operations. */
#include "probe.h"

static _Alignas(256) atomic_ulong word[256 / sizeof(long)];

static void add(uint64_t n)
{
	const unsigned long before = *word;

	for (uint64_t i = 0; i < n; i++)
		atomic_fetch_add(word, 1);
	PROVE(*word - before >= (unsigned long)n, "an add was lost");
}

static void swap(uint64_t n)
{
	for (unsigned long seen = *word; n; n--, seen++)
		PROVE(atomic_compare_exchange_strong(word, &seen, seen + 1),
		      "a compare-and-swap failed with no rival");
}

static void add_for_ever(void)
{
	for (;;)
		atomic_fetch_add(word, 1);
}

static void start_rival(void)
{
	probe_peer_thread(add_for_ever);
	WAIT_UNTIL(*word);
}

static const struct probe_case cases[] = {
    {"add", "atomic add", "On a line that no other CPU wants.", .run = add},
    {"cas", "compare and swap", "The same.", .run = swap, .detail = ""},
    {"contended", "contended atomic add",
     "One thread's adds, while another adds to the same word.", start_rival, add,
     .detail = "cpus=core", .flags = PAIR | CROWDED | NEVER_IDLE},
};

PROBE("lat_atomic", "The cost of sequentially consistent atomics.",
      "26 Threads and locks", LATENCY, CASES(cases))
