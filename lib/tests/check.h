/* Unit tests: each prints "ok NAME" or "FAIL NAME", which scripts/tests/run.sh counts. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <math.h>
#include <stdio.h>
#include <string.h>

static int checks_failed;

static inline void check_that(int holds, const char *file, int line, const char *what)
{
	/* A check in a loop can fail by the thousand. */
	if (!holds && checks_failed++ < 20)
		printf("# %s:%d: %s\n", file, line, what);
}

static inline void run_test(const char *name, void (*test)(void))
{
	const int before = checks_failed;

	test();
	printf("%s %s\n", checks_failed == before ? "ok" : "FAIL", name);
	fflush(stdout);
}

#define CHECK(holds) check_that(!!(holds), __FILE__, __LINE__, #holds)
#define CHECK_NEAR(value, wanted, slack) CHECK(fabs((value) - (wanted)) <= (slack))
#define CHECK_TEXT(text, wanted) CHECK(!strcmp((text), (wanted)))
#define RUN(test) run_test(#test, test)
#define TESTS_STATUS (checks_failed != 0)

#endif
