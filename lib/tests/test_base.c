#include "base/base.h"
#include "tests/check.h"

#include <stdlib.h>

static bool size_is(const char *text, uint64_t bare_unit, uint64_t wanted)
{
	uint64_t bytes;

	return parse_size(text, bare_unit, &bytes) && bytes == wanted;
}

static void counts_are_digits_only(void)
{
	static const char *const bad[] = {"",   "-1", "+1",
	                                  " 1", "1k", "18446744073709551616"};
	uint64_t count;

	CHECK(parse_count("18446744073709551615", &count) && count == UINT64_MAX);
	for (size_t i = 0; i < COUNT(bad); i++)
		CHECK(!parse_count(bad[i], &count));
}

static void sizes_take_suffixes(void)
{
	CHECK(size_is("4096", 1, 4096));
	CHECK(size_is("64", MIB, 64 * MIB));
	CHECK(size_is("64B", MIB, 64));
	CHECK(size_is("64kb", 1, 64 * KIB));
	CHECK(size_is("1.5MiB", 1, 1536 * KIB));
	CHECK(size_is("8G", 1, 8 * GIB));
}

static void bad_sizes_are_refused(void)
{
	static const char *const bad[] = {"",     "k",   "-1k",         "1x",
	                                  "1kk",  "1 k", "1.k",         "1.5",
	                                  "1,5m", "1e3", "99999999999t"};
	uint64_t bytes;

	for (size_t i = 0; i < COUNT(bad); i++)
		CHECK(!parse_size(bad[i], 1, &bytes));
}

static void size_text_reads_back(void)
{
	uint64_t seed = 1;

	CHECK_TEXT(size_text(0).s, "0k");
	CHECK_TEXT(size_text(1536 * KIB).s, "1536k");
	for (int i = 0; i < 10000; i++) {
		const uint64_t digits = random_below(&seed, 5000);
		const uint64_t bytes = digits << random_below(&seed, 40);

		CHECK(size_is(size_text(bytes).s, 1, bytes));
	}
}

static void three_digits_round(void)
{
	uint64_t seed = 2;

	CHECK_TEXT(three_digits(9.996).s, "10.0");
	CHECK_TEXT(three_digits(123456).s, "123000");
	CHECK_TEXT(three_digits(-0.012345).s, "-0.0123");
	for (int i = 0; i < 10000; i++) {
		const double value = pow(10, 18 * random_unit(&seed) - 6);

		CHECK_NEAR(strtod(three_digits(value).s, NULL) / value, 1, 0.005);
	}
}

static void text_stays_bounded_and_on_one_line(void)
{
	char text[6] = "a\n";

	CHECK(append(text, sizeof text, "%d", 123));
	CHECK(!append(text, sizeof text, "x"));
	flatten(text);
	CHECK_TEXT(text, "a 123");
}

static void random_is_splitmix64(void)
{
	uint64_t seed = 0;

	CHECK(random_next(&seed) == UINT64_C(0xe220a8397b1dcdaf));
	CHECK(random_next(&seed) == UINT64_C(0x6e789e6aa1b965f4));
}

static void random_numbers_have_their_shape(void)
{
	enum { DRAWS = 70000, SIDES = 7 };
	uint64_t seed = 3;
	double thrown[SIDES + 1] = {0}, sum = 0, squares = 0;

	for (int i = 0; i < DRAWS; i++) {
		const double normal = random_normal(&seed);

		thrown[min_u64(random_below(&seed, SIDES), SIDES)]++;
		sum += normal;
		squares += normal * normal;
	}
	for (int side = 0; side < SIDES; side++)
		CHECK_NEAR(thrown[side] / DRAWS, 1.0 / SIDES, 0.005);
	CHECK(thrown[SIDES] == 0);
	CHECK_NEAR(sum / DRAWS, 0, 0.02);
	CHECK_NEAR(squares / DRAWS, 1, 0.02);
}

static void random_fill_stops_at_the_end(void)
{
	unsigned char bytes[16] = {0};
	uint64_t seed = 4;

	random_fill(&seed, bytes, 13);
	CHECK(bytes[0] && bytes[12] && !bytes[13]);
}

int main(void)
{
	RUN(counts_are_digits_only);
	RUN(sizes_take_suffixes);
	RUN(bad_sizes_are_refused);
	RUN(size_text_reads_back);
	RUN(three_digits_round);
	RUN(text_stays_bounded_and_on_one_line);
	RUN(random_is_splitmix64);
	RUN(random_numbers_have_their_shape);
	RUN(random_fill_stops_at_the_end);
	return TESTS_STATUS;
}
