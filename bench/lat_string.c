/* The cost of libc's string functions, at lengths and alignments that keep changing. */
#include "work/memory.h"

enum { LANES = 8, MARGIN = 71, SHIFTS = 32 };
enum { COPY, MOVE, FILL };

/* Called through these, no function can be inlined, dropped or turned into another. */
static const volatile struct {
	size_t (*length)(const char *);
	char *(*find)(const char *, int);
	int (*order)(const char *, const char *);
	int (*compare)(const void *, const void *, size_t);
	void *(*copy)(void *, const void *, size_t);
	void *(*move)(void *, const void *, size_t);
	void *(*fill)(void *, int, size_t);
} libc = {strlen, strchr, strcmp, memcmp, memcpy, memmove, memset};

static uint64_t size, state;
static char *ends[2][LANES]; /* of strings of a's that close with a 'y', or a 'z' */

struct operands {
	char *y, *z;
	size_t length;
	int shift; /* from -16 to 16, but not 0 */
};

/* The margin is odd, so that each lane ends at another alignment. */
static void set_up(void)
{
	char *end = fresh_buffer(2 * LANES * (size + MARGIN) + MARGIN, NORMAL_PAGES);

	for (int i = 0; i < 2 * LANES; i++) {
		memset(end + MARGIN, 'a', size);
		ends[i % 2][i / 2] = end += MARGIN + size;
		end[-1] = "yz"[i % 2];
	}
}

static inline struct operands draw(void)
{
	const uint32_t bits = quick_random(&state), shift = bits >> 6 & (SHIFTS - 1);
	const size_t length = 1 + ((bits >> 11) * size >> 21);

	return (struct operands){ends[0][bits % LANES] - length,
	                         ends[1][bits / LANES % LANES] - length, length,
	                         (int)(shift + 2 * shift / SHIFTS) - SHIFTS / 2};
}

/* Operands are drawn a call ahead, so that a mispredicted branch never waits for them. */
#define CALLS(name, is_right)                                                            \
	static void name(uint64_t n)                                                     \
	{                                                                                \
		for (struct operands at = draw(), next; n--; at = next) {                \
			next = draw();                                                   \
			PROVE(is_right, "a call gave the wrong result");                 \
		}                                                                        \
	}
CALLS(by_strlen, libc.length(at.y) == at.length)
CALLS(by_strchr, libc.find(at.y, 'y') == at.y + at.length - 1)
CALLS(by_strcmp, libc.order(at.y, at.z) < 0)
CALLS(by_memcmp, libc.compare(at.y, at.z, at.length) < 0)
CALLS(by_memcpy, libc.copy(at.z, at.y, at.length) == at.z)
CALLS(by_memmove, libc.move(at.z, at.z + at.shift, at.length) == at.z)
CALLS(by_memset, libc.fill(at.z, 0, at.length) == at.z)

/* Looking at each result would stall the timed stores, so further calls are checked. */
static void check(void)
{
	static void (*const calls[])(uint64_t n) = {
	    [COPY] = by_memcpy, by_memmove, by_memset};
	const int kind = probe_variant();
	char *wanted = xcalloc(size, 1);

	for (uint64_t seed = 1; seed <= 50; seed++) {
		uint64_t noise = state = seed << 50;
		const struct operands at = draw();

		random_fill(&noise, at.z - SHIFTS / 2, at.length + SHIFTS);
		for (size_t i = 0; kind != FILL && i < at.length; i++)
			((volatile char *)wanted)[i] =
			    (kind == COPY ? at.y : at.z + at.shift)[i];
		state = seed << 50;
		calls[kind](1);
		PROVE(memcmp(at.z, wanted, at.length) == 0,
		      "a call wrote the wrong bytes");
	}
	free(wanted);
}

static const struct probe_param params[] = {
    SIZE_PARAM(size, "the greatest length; all from 1 are equally likely", "32",
               .max = MIB, .memory = 2 * LANES, .phrase = "to %s"),
};

#define SIZES .detail = "size=32,256,1k", .full = "size=8..16k", .axes = "size"

static const struct probe_case cases[] = {
    {"strlen", "strlen", "Finding the end.", set_up, by_strlen, .headline = "size=32",
     SIZES},
    {"strchr", "strchr", "Finding the last character.", set_up, by_strchr, SIZES},
    {"strcmp", "strcmp", "Two strings that differ in their last character.", set_up,
     by_strcmp, SIZES},
    {"memcmp", "memcmp", "The same, with their length given.", set_up, by_memcmp, SIZES},
    {"memcpy", "memcpy", "Between two places that do not overlap.", set_up, by_memcpy,
     .check = check, .variant = COPY, .headline = "size=256", SIZES},
    {"memmove", "memmove", "By up to 16 bytes, forwards or backwards.", set_up,
     by_memmove, .check = check, .variant = MOVE, SIZES},
    {"memset", "memset", "To zero.", set_up, by_memset, .check = check, .variant = FILL,
     SIZES},
};

PROBE("lat_string",
      "The cost of a call of a string function. Each call draws a new length and new "
      "alignments, which takes about a nanosecond and is included.",
      "65 String functions", LATENCY, CASES(cases), PARAMS(params))
