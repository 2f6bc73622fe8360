/* What a report says of a change: its margin, and its cause. */
#include <stdlib.h>

#include "report/causes.h"
#include "report/mail.h"
#include "tests/check.h"

static void the_margin_just_covers_both_bounds(void)
{
	uint64_t seed = 1;

	for (int trial = 0; trial < 200; trial++) {
		const double below = 30 * random_unit(&seed),
		             above = 30 * random_unit(&seed);
		const struct change change = {
		    .change = 0.5, .bounds = {0.5 - below / 100, 0.5 + above / 100}};
		const char *text = margin_text(&change, "+50%");
		const double margin = strtod(text + strspn(text, " +/-"), NULL);

		CHECK_NEAR(margin, fmax(below, above) + 0.5, 0.5 + 1e-6);
	}
}

/* Of a change of 100, in which the first function moved more than the second. */
static const char *cause_among(double first, double second, double sign)
{
	struct part at[] = {{"first", .amount = sign * first},
	                    {"second", .amount = sign * second}};
	const char *cause =
	    main_cause(&(struct parts){at, .count = COUNT(at), .change = sign * 100});

	return cause ? cause : "none";
}

static void a_cause_moves_with_the_change_and_by_half_of_it(void)
{
	for (int sign = -1; sign <= 1; sign += 2) {
		CHECK_TEXT(cause_among(55, 45, sign), "first");
		CHECK_TEXT(cause_among(45, 40, sign), "none");
		CHECK_TEXT(cause_among(-90, 80, sign), "second");
		CHECK_TEXT(cause_among(-90, 40, sign), "none");
	}
}

int main(void)
{
	RUN(the_margin_just_covers_both_bounds);
	RUN(a_cause_moves_with_the_change_and_by_half_of_it);
	return TESTS_STATUS;
}
