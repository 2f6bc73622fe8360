/* The program that lmbench's scripts start. As a probe, it times its own start. */
#include "probe.h"

#define GREETING "Hello world\n"

static const char *program;
static int ends[2];

static void say_hello(void)
{
	if (write(STDOUT_FILENO, GREETING, strlen(GREETING)) < 0)
		fail_errno("cannot write the output");
}

static void set_up(void)
{
	program = probe_program();
	MUST(pipe(ends));
}

OPERATION(greet)
{
	char heard[sizeof GREETING] = "";
	const pid_t child = xfork();

	if (!child) {
		MUST(dup2(ends[1], STDOUT_FILENO));
		MUST(execl(program, "hello", (char *)NULL));
	}
	xwait(child, 0);
	xread(ends[0], heard, strlen(GREETING));
	PROVE(strcmp(heard, GREETING) == 0, "the program printed something else");
}

static const struct probe_case cases[] = {
    {"start", "fork + exec of hello",
     "Starting this program, and reading its line from a pipe.", set_up, greet,
     .flags = ON_REQUEST},
};

PROBE("hello", "With no argument, it only prints \"Hello world\".", PROCESSES, LATENCY,
      CASES(cases), .bare = say_hello)
