#include "work/traffic.h"

#include "work/buffer.h"
#include "work/files.h"

enum { FILLER = 0x5a, CHUNK = 4 * MIB };

uint64_t traffic_size, traffic_layout, traffic_loop;

static const struct loop_set *set;
static char *from, *to;
static int kind, method;
static uint64_t first_sum, passes_done;

/* Called through these, libc's loops cannot be inlined or dropped. */
static void *(*volatile libc_copy)(void *, const void *, size_t) = memcpy;
static void *(*volatile libc_fill)(void *, int, size_t) = memset;

static void choose_loops(void)
{
	static const char *const names[] = {"",     "portable", "sse2",
	                                    "avx2", "avx512",   "neon"};

	probe_fact("vector_loop", widest_loops()->name);
	set = traffic_loop ? loops_named(names[traffic_loop]) : widest_loops();
	if (method == SCALAR)
		set = loops_named("portable");
	if (!set)
		skip("this processor has no %s", names[traffic_loop]);
	if (method == NON_TEMPORAL && !set->fill_nt)
		skip("the %s loops have no non-temporal stores", set->name);
}

void traffic_setup(void)
{
	const uint64_t page = page_size();
	/* Half a page apart, loads and stores do not meet in the low address bits. */
	const uint64_t gap = (traffic_size + page - 1) / page * page +
	                     (traffic_layout == CONFLICT ? 0 : page / 2);
	uint64_t seed = 1;

	kind = probe_variant() & TRAFFIC_KIND;
	method = probe_variant() & ~TRAFFIC_KIND;
	choose_loops();

	const uint64_t size = traffic_size + (kind == COPY ? gap : 0) + page;

	from = to = touched_buffer(size, LARGEST_PAGES);
	probe_fact("memory_pages", got_huge_pages(from, size) ? "huge" : "normal");
	if (kind == COPY)
		to += gap;
	if (traffic_layout == UNALIGNED) {
		from += 1;
		to += kind == COPY ? 3 : 1;
	}
	/* One chunk of noise, repeated: no page is all zeros. */
	random_fill(&seed, from, min_u64(CHUNK, traffic_size));
	for (uint64_t at = CHUNK; kind != WRITE && at < traffic_size; at += CHUNK) {
		memcpy(from + at, from, min_u64(CHUNK, traffic_size - at));
		probe_alive();
	}
	/* The chunks are alike, so one of them and the odd end give the sum of all. */
	const uint64_t summed = traffic_size - (kind == UPDATE ? traffic_size % 8 : 0);

	first_sum = summed / CHUNK * sum_words(from, min_u64(CHUNK, summed)) +
	            sum_words(from, summed % CHUNK);
	probe_per_op((double)traffic_size);
}

void traffic_run(uint64_t passes)
{
	const bool non_temporal = method == NON_TEMPORAL;

	passes_done += passes;
	if (kind == READ)
		check_sum(loop_sum(set, from, traffic_size, passes), first_sum * passes);
	else if (kind == UPDATE)
		loop_increment(set, to, traffic_size, passes);
	else if (method != BY_LIBC && kind == WRITE)
		loop_fill(set, non_temporal, to, traffic_size, passes, FILLER);
	else if (method != BY_LIBC)
		loop_copy(set, non_temporal, to, from, traffic_size, passes);
	else if (kind == WRITE)
		while (passes--)
			libc_fill(to, 0, traffic_size);
	else
		while (passes--)
			libc_copy(to, from, traffic_size);
}

void traffic_check(void)
{
	const uint64_t words = traffic_size / 8;

	if (kind == UPDATE)
		check_sum(sum_words(to, words * 8), first_sum + words * passes_done);
	if (kind == COPY)
		check_sum(sum_words(to, traffic_size), first_sum);
	PROVE(kind != WRITE || (*to == (method == BY_LIBC ? 0 : FILLER) &&
	                        !memcmp(to, to + 1, traffic_size - 1)),
	      "the buffer was not filled");
}
