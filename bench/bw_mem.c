/* Memory bandwidth, from the first cache out to main memory. */
#include "work/files.h"

/* A case's variant: one kind, and perhaps a method. */
enum { READ, WRITE, UPDATE, COPY, KIND = 3, BY_LIBC = 4, NON_TEMPORAL = 8, SCALAR = 16 };
enum { ALIGNED, UNALIGNED, CONFLICT };
enum { CHUNK = 4 * MIB };
#define LOOPS "widest|portable|sse2|avx2|avx512|neon"

static uint64_t size, layout, loop, first_sum, passes_done;
static const struct loop_set *set;
static char *from, *to;
static int kind, method;

/* Called through these, libc's loops cannot be inlined or dropped. */
static void *(*volatile libc_copy)(void *, const void *, size_t) = memcpy;
static void *(*volatile libc_fill)(void *, int, size_t) = memset;

static void choose_loops(void)
{
	const char *name = split_words(LOOPS, "|").at[loop];

	probe_fact("vector_loop", widest_loops()->name);
	set = loops_named(method == SCALAR ? "portable" : name);
	if (!set)
		skip("this processor has no %s", name);
	if (method == NON_TEMPORAL && !set->fill_nt)
		skip("the %s loops have no non-temporal stores", set->name);
}

static void set_up(void)
{
	kind = probe_variant() & KIND;
	method = probe_variant() & ~KIND;
	choose_loops();

	/* Half a page apart, loads and stores do not meet in the low address bits. */
	const uint64_t gap =
	    whole_pages(size, NORMAL_PAGES) + (layout == CONFLICT ? 0 : page_size() / 2);
	const uint64_t room = size + (kind == COPY ? gap : 0) + page_size();

	from = touched_buffer(room, LARGEST_PAGES);
	probe_fact("memory_pages", got_huge_pages(from, room) ? "huge" : "normal");
	from += layout == UNALIGNED;
	to = kind == COPY ? from + gap + 2 * (layout == UNALIGNED) : from;

	/* One chunk of noise, repeated: no page is all zeros. */
	random_fill(&(uint64_t){1}, from, min_u64(CHUNK, size));
	for (uint64_t at = CHUNK; kind != WRITE && at < size; at += CHUNK, probe_alive())
		memcpy(from + at, from, min_u64(CHUNK, size - at));

	/* The chunks are alike, so one of them and the odd end give the sum of all. */
	const uint64_t summed = size - (kind == UPDATE ? size % 8 : 0);

	first_sum = summed / CHUNK * sum_words(from, min_u64(CHUNK, summed)) +
	            sum_words(from, summed % CHUNK);
	probe_per_op((double)size);
}

static void run(uint64_t passes)
{
	passes_done += passes;
	if (kind == READ)
		check_sum(loop_sum(set, from, size, passes), first_sum * passes);
	else if (kind == UPDATE)
		loop_increment(set, to, size, passes);
	else if (method != BY_LIBC)
		loop_store(set, method == NON_TEMPORAL, to, kind == COPY ? from : NULL,
		           size, passes);
	else if (kind == WRITE)
		while (passes--)
			libc_fill(to, 0, size);
	else
		while (passes--)
			libc_copy(to, from, size);
}

static void check(void)
{
	if (kind == UPDATE)
		check_sum(sum_words(to, size / 8 * 8),
		          first_sum + size / 8 * passes_done);
	if (kind == COPY)
		check_sum(sum_words(to, size), first_sum);
	if (kind == WRITE)
		PROVE(*to == (method == BY_LIBC ? 0 : FILLER) &&
		          !memcmp(to, to + 1, size - 1),
		      "the buffer was not filled");
}

static const struct probe_param params[] = {
    SIZE_PARAM(size, "bytes in each buffer", "MEM", .memory = 1, .tiered = true),
    {"layout", "where buffers start; conflict is at one offset in their pages",
     PARAM_WORD, &layout, "aligned", .positional = true,
     .words = "aligned|unaligned|conflict"},
    {"loop", "which instructions", PARAM_WORD, &loop, "widest", .words = LOOPS,
     .cases = "rd|wr|rdwr|cp|wr_nt|cp_nt"},
};

#define TRAFFIC(how)                                                                     \
	set_up, run, .check = check, .variant = (how), .axes = "size",                   \
	             .buffers = ((how)&KIND) == COPY ? 2 : 1,                            \
	             .full = "size=512..MEM size=512..MEM*4/layout=unaligned "           \
	                     "size=L1,L2,MEM_EACH/copies=ALL"

static const struct probe_case cases[] = {
    {"rd", "read", "Adds up every word, with the widest vectors that the CPU has.",
     TRAFFIC(READ), .aliases = "frd", .headline = "size=L1,MEM size=MEM_EACH/copies=ALL",
     .detail = "size=L2,L3 size=L1/layout=unaligned"},
    {"wr", "write", "Stores to every byte.", TRAFFIC(WRITE), .aliases = "fwr",
     .headline = "size=MEM", .detail = "size=L1,L2,L3 size=MEM_EACH/copies=ALL"},
    {"rdwr", "read + write", "Adds 1 to every word. A byte counts once.", TRAFFIC(UPDATE),
     .detail = "size=L1,L2,MEM", .flags = OPTIONAL},
    {"cp", "copy",
     "Copies one buffer to another. A byte counts once, not as a read and a write.",
     TRAFFIC(COPY), .aliases = "fcp", .headline = "size=MEM",
     .detail = "size=L1,L2,L3 size=L1/layout=unaligned size=MEM_EACH/copies=ALL"},
    {"wr_nt", "non-temporal write", "wr with stores that bypass the caches.",
     TRAFFIC(WRITE | NON_TEMPORAL), .detail = "size=MEM", .flags = OPTIONAL},
    {"cp_nt", "non-temporal copy", "cp with such stores.", TRAFFIC(COPY | NON_TEMPORAL),
     .detail = "size=MEM", .flags = OPTIONAL},
    {"cp_scalar", "scalar copy", "cp by a plain unrolled loop of 64-bit words.",
     TRAFFIC(COPY | SCALAR), .detail = "size=L1,MEM"},
    {"bcopy", "libc copy", "libc's memcpy.", TRAFFIC(COPY | BY_LIBC),
     .headline = "size=MEM", .detail = "size=L1,L2 size=L1/layout=unaligned"},
    {"bzero", "libc zero", "libc's memset to 0.", TRAFFIC(WRITE | BY_LIBC),
     .detail = "size=L1,MEM", .flags = OPTIONAL},
};

PROBE("bw_mem", "Memory bandwidth, in huge pages where they can be had.",
      MEMORY_BANDWIDTH, BANDWIDTH, CASES(cases), PARAMS(params))
