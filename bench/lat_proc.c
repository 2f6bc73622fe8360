/* The cost of making a process, and of starting a program in it. */
#include "probe.h"

enum { RAN = 42 }; /* the exit status of tools/nothing-* */

static uint64_t dynamic;
static char *command[5];
static char *const environment[] = {NULL}; /* its size would count */
static int orders[2], answers[2];

static __attribute__((noinline)) void procedure(uint64_t argument)
{
	KEEP(argument);
}

static void find_program(void)
{
	command[0] = (char *)probe_tool(dynamic ? "nothing-dynamic" : "nothing-static");
}

/* The program's path is the shell's $0, so it stays text. */
static void find_shell(void)
{
	find_program();
	memcpy(command, (char *[]){"/bin/sh", "-c", "\"$0\"", command[0]},
	       4 * sizeof(char *));
}

static void start_program(void)
{
	const pid_t child = xfork();

	if (!child)
		MUST(execve(command[0], command, environment));
	xwait(child, RAN);
}

/* What a fork costs depends on who forks, so the small program does it. */
static void become_forker(void)
{
	MUST(dup2(orders[0], STDIN_FILENO));
	MUST(dup2(answers[1], STDOUT_FILENO));
	MUST(execve(command[0], (char *[]){command[0], "fork", NULL}, environment));
}

static void start_forker(void)
{
	find_program();
	MUST(pipe(orders));
	MUST(pipe(answers));
	probe_peer(become_forker);
}

static void order_forks(uint64_t n)
{
	int error = 0;

	xwrite(orders[1], &n, sizeof n);
	xread(answers[0], &error, sizeof error);
	if (error)
		fail("fork: %s", strerror(error));
}

REPEAT(call, procedure(n))
REPEAT(start, start_program())

static const struct probe_param params[] = {
    {"link", "how the program is linked", PARAM_WORD, &dynamic, "static",
     .words = "static|dynamic", .cases = "fork|exec|shell"},
};

static const struct probe_case cases[] = {
    {"procedure", "procedure call", "A call that is not inlined, with its loop.",
     .run = call},
    {"fork", "fork + exit", "fork by a tiny program, _exit and wait, all on one CPU.",
     start_forker, order_forks, .headline = "link=static,dynamic"},
    {"exec", "fork + exec", "The same, with an execve of a program that just returns.",
     find_program, start, .headline = "link=static,dynamic"},
    {"shell", "fork + sh -c", "The same, with that program started by /bin/sh -c.",
     find_shell, start, .headline = "link=static,dynamic"},
};

PROBE("lat_proc", "The cost of starting a process.", PROCESSES, LATENCY, CASES(cases),
      PARAMS(params))
