/* Selfcheck's judgement. */
#include "base/words.h"
#include "run/trust.h"
#include "tests/check.h"

static char verdict[2000];

static bool judge(int clock_step, double delay, const char *last_line)
{
	FILE *out = fmemopen(verdict, sizeof verdict, "w");
	const bool good =
	    judge_planted(kept("planted/clock\t30\tns\nplanted/clock/"
	                       "stat=step\t%d\tns\nplanted/delay\t%g\t%%\n"
	                       "planted/doubling\t99\t%%\nplanted/faults\t100\t%%\n"
	                       "planted/switches/cpus=same\t100\t%%\n%s\n",
	                       clock_step, delay, last_line),
	                  out);

	fclose(out);
	return good;
}

static void selfcheck_judges_its_figures(void)
{
	CHECK(judge(20, 101.9, "planted/bytes: skipped: no count"));
	CHECK(strstr(verdict, "101.9%  (within 2)  ok") && strstr(verdict, "no count"));
	CHECK(!judge(20, 102.1, "planted/bytes\t100\t%"));
	CHECK(strstr(verdict, "102.1%  (within 2)  FAILED"));
	CHECK(!judge(4000000, 100, "planted/bytes\t100\t%"));
	CHECK(!judge(20, 100, "planted/bytes: crashed: Aborted"));
	CHECK(strstr(verdict, "Aborted") && strstr(verdict, "FAILED: no figure"));
}

int main(void)
{
	RUN(selfcheck_judges_its_figures);
	return TESTS_STATUS;
}
