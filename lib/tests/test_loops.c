/* Every set of memory loops that this CPU has, at odd sizes and alignments. */
#include "base/base.h"
#include "tests/check.h"
#include "work/memory.h"

enum { ROOM = 8192, SHAPES = 1500 };

static _Alignas(512) char source[ROOM], got[ROOM], wanted[ROOM];
static const struct loop_set *set, *portable;
static uint64_t seed = 1, passes;
static size_t size, from, to;

static void for_each_set_and_shape(void (*check)(void))
{
	const struct loop_set *sets[MAX_LOOP_SETS];

	portable = loops_named("portable");
	for (size_t i = os_loop_sets(sets); i--;)
		for (size_t shape = 0; shape < SHAPES; shape++) {
			set = sets[i];
			size = shape < 600 ? shape : random_below(&seed, ROOM - 1024);
			from = random_below(&seed, 600);
			to = random_below(&seed, 600);
			passes = 1 + random_below(&seed, 3);
			random_fill(&seed, source, ROOM);
			random_fill(&seed, got, ROOM);
			memcpy(wanted, got, ROOM);
			check();
			/* The whole room: nothing outside the range may change. */
			CHECK(!memcmp(got, wanted, ROOM));
		}
}

static void check_sum_loop(void)
{
	const uint64_t sum = loop_sum(set, source + from, size, passes);
	uint64_t plain = 0;

	for (size_t at = 0; at < size; at += 8) {
		uint64_t word = 0;

		memcpy(&word, source + from + at, min_u64(8, size - at));
		plain += word;
	}
	CHECK(sum == plain * passes);
	CHECK(sum == loop_sum(portable, source + from, size, passes));
}

static void check_increment(void)
{
	const uint64_t before = sum_words(got + to, size / 8 * 8);

	loop_increment(set, got + to, size, passes);
	loop_increment(portable, wanted + to, size, passes);
	CHECK(sum_words(got + to, size / 8 * 8) == before + size / 8 * passes);
}

static void check_fill(void)
{
	loop_store(set, set->fill_nt && from % 2, got + to, NULL, size, passes);
	memset(wanted + to, FILLER, size);
}

static void check_copy(void)
{
	loop_store(set, set->copy_nt && passes % 2, got + to, source + from, size,
	           passes);
	memcpy(wanted + to, source + from, size);
}

static void check_stream(void)
{
	/* Two blocks of the widest set, so that each set has to step on. */
	double a[128], b[128], result[COUNT(a) + 1] = {0};
	const enum stream_kernel kernel = (enum stream_kernel)(size % 4);

	for (size_t i = 0; i < COUNT(a); i++) {
		a[i] = (double)(from + i);
		b[i] = (double)(to * i);
	}
	set->stream(kernel, result, a, b, sizeof a);
	for (size_t i = 0; i < COUNT(a); i++)
		CHECK(result[i] ==
		      ((double[]){a[i], 3 * a[i], a[i] + b[i], a[i] + 3 * b[i]})[kernel]);
	CHECK(result[COUNT(a)] == 0);
}

static void sums_agree(void)
{
	for_each_set_and_shape(check_sum_loop);
}

static void increments_agree(void)
{
	for_each_set_and_shape(check_increment);
}

static void fills_agree(void)
{
	for_each_set_and_shape(check_fill);
}

static void copies_agree(void)
{
	for_each_set_and_shape(check_copy);
}

static void stream_kernels_agree(void)
{
	for_each_set_and_shape(check_stream);
}

int main(void)
{
	RUN(sums_agree);
	RUN(increments_agree);
	RUN(fills_agree);
	RUN(copies_agree);
	RUN(stream_kernels_agree);
	return TESTS_STATUS;
}
