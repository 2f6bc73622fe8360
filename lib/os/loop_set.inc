/*
 * One set of memory loops. loops.c includes this once for each width, with:
 *   SET, NAMED(x)  the set's name, and x made unique
 *   WORDS, REALS   a register of uint64_t, and of double
 *   TARGET         the attribute that allows its instructions
 *   STORE_NT(to, words), FENCE()   if it has non-temporal stores
 */
typedef WORDS NAMED(words);
typedef ACCESS NAMED(words) __attribute__((aligned(1), may_alias)) NAMED(cell);
typedef REALS NAMED(reals);
typedef ACCESS NAMED(reals) __attribute__((aligned(8), may_alias)) NAMED(real_cell);

#define WIDTH sizeof(NAMED(words))
#define AT(pointer, i) (((NAMED(cell) *)(pointer))[i])
#define REAL_AT(pointer, i) (((NAMED(real_cell) *)(pointer))[i])
#define LOOP static TARGET __attribute__((noinline, aligned(64)))

/* Moves "at" through the blocks. */
#define EACH_BLOCK(start) \
	for (char *at = (char *)(start), *const end = at + size; at < end; \
	     at += LOOP_UNROLL * WIDTH, HIDE(at))

LOOP uint64_t NAMED(sum)(const char *from, size_t size, uint64_t passes)
{
	NAMED(words) sums[LOOP_UNROLL] = {0};
	uint64_t lanes[WIDTH / 8], total = 0;

	while (passes--)
		EACH_BLOCK(from) {
			UNROLLED(i) sums[i] += AT(at, i);
		}

	const NAMED(words) all = sums[0] + sums[1] + sums[2] + sums[3] + sums[4] + sums[5] +
				 sums[6] + sums[7];

	memcpy(lanes, &all, sizeof lanes);
	for (size_t i = 0; i < COUNT(lanes); i++)
		total += lanes[i];
	return total;
}

LOOP void NAMED(increment)(char *start, size_t size, uint64_t passes)
{
	while (passes--)
		EACH_BLOCK(start) {
			UNROLLED(i) AT(at, i) += 1;
		}
}

#define STORE(to, words) (AT(to, 0) = (words))
#define NO_FENCE() (void)0
#define STORING_LOOPS(fill, copy, store, at_end) \
	LOOP void NAMED(fill)(char *to, size_t size, uint64_t passes, uint8_t byte) \
	{ \
		const NAMED(words) words = (NAMED(words)){0} + byte * EVERY_BYTE; \
		while (passes--) \
			EACH_BLOCK(to) { \
				UNROLLED(i) store(at + i * WIDTH, words); \
			} \
		at_end(); \
	} \
	LOOP void NAMED(copy)(char *to, const char *from, size_t size, uint64_t passes) \
	{ \
		for (const char *source = from; passes--; source = from) \
			EACH_BLOCK(to) { \
				UNROLLED(i) store(at + i * WIDTH, AT(source, i)); \
				source += LOOP_UNROLL * WIDTH; \
				HIDE(source); \
			} \
		at_end(); \
	}

STORING_LOOPS(fill, copy, STORE, NO_FENCE)
#ifdef STORE_NT
STORING_LOOPS(fill_nt, copy_nt, STORE_NT, FENCE)
#endif

LOOP void NAMED(stream)(enum stream_kernel kernel, double *to, const double *a,
			const double *b, size_t size)
{
	EACH_BLOCK(to) {
		if (kernel == STREAM_COPY)
			UNROLLED(i) REAL_AT(at, i) = REAL_AT(a, i);
		else if (kernel == STREAM_SCALE)
			UNROLLED(i) REAL_AT(at, i) = STREAM_FACTOR * REAL_AT(a, i);
		else if (kernel == STREAM_ADD)
			UNROLLED(i) REAL_AT(at, i) = REAL_AT(a, i) + REAL_AT(b, i);
		else
			UNROLLED(i) REAL_AT(at, i) = REAL_AT(a, i) + STREAM_FACTOR * REAL_AT(b, i);
		a += LOOP_UNROLL * WIDTH / sizeof *a;
		b += LOOP_UNROLL * WIDTH / sizeof *b;
	}
}

static const struct loop_set NAMED(set) = {
    SET, LOOP_UNROLL * WIDTH, NAMED(sum), NAMED(increment), NAMED(fill), NAMED(copy),
    .stream = NAMED(stream),
#ifdef STORE_NT
    NAMED(fill_nt), NAMED(copy_nt),
#endif
};

#undef SET
#undef NAMED
#undef WORDS
#undef REALS
#undef TARGET
#undef STORE_NT
