/* The cost of making a process, and of starting a program in it. */
#include <spawn.h>
#include <sys/wait.h>

#include "work/memory.h"

enum { RAN = 42 }; /* the exit status of tools/nothing-* */
enum { FORK, EXEC, SHELL };

static uint64_t dynamic, resident;
static char *command[2];
static char *const environment[] = {NULL}; /* its size would count */
static int orders[2], answers[2];

static __attribute__((noinline)) void procedure(uint64_t argument)
{
	KEEP(argument);
}

static void find_program(void)
{
	int status = 0;

	command[0] = (char *)probe_tool(dynamic ? "nothing-dynamic" : "nothing-static");
	if (!dynamic)
		return;
	/* A static build may be copied to a system without this libc's loader. */
	if (!xfork()) {
		execve(command[0], command, environment);
		_exit(1);
	}
	MUST(wait(&status));
	if (WIFEXITED(status) && WEXITSTATUS(status) != RAN)
		skip("this system lacks the shared libc that we were built with");
}

OPERATION(fork_self)
{
	const pid_t child = xfork();

	if (!child)
		_exit(RAN);
	xwait(child, RAN);
}

OPERATION(spawn_program)
{
	pid_t child = 0;

	MUST_ZERO(posix_spawn(&child, command[0], NULL, NULL, command, environment));
	xwait(child, RAN);
}

static void grow(void)
{
	need_normal_pages(touched_buffer(resident, NORMAL_PAGES), resident);
}

/* What a fork costs depends on who forks, so the small program does it. */
static void become_forker(void)
{
	/* The program's path is the shell's $0, so it stays text. */
	char *const arguments[][7] = {
	    [FORK] = {command[0], "fork"},
	    [EXEC] = {command[0], "fork", command[0]},
	    [SHELL] = {command[0], "fork", "/bin/sh", "-c", "\"$0\"", command[0]},
	};

	MUST(dup2(orders[0], STDIN_FILENO));
	MUST(dup2(answers[1], STDOUT_FILENO));
	MUST(execve(command[0], arguments[probe_variant()], environment));
}

static void start_forker(void)
{
	find_program();
	if (probe_variant() == SHELL && access("/bin/sh", X_OK))
		skip("needs /bin/sh");
	MUST(pipe(orders));
	MUST(pipe(answers));
	probe_peer(become_forker);
}

static void order_forks(uint64_t n)
{
	int error = 0;

	xwrite(orders[1], &n, sizeof n);
	xread(answers[0], &error, sizeof error);
	PROVE(error >= 0, "a child did not run to its end");
	PROVE(!error, "fork: %s", strerror(error));
}

REPEAT(call, procedure(n))

static const struct probe_param params[] = {
    {"link", "how the program is linked", PARAM_WORD, &dynamic, "static",
     .words = "static|dynamic", .cases = "fork|exec|shell|spawn"},
    {"size", "the resident set", PARAM_SIZE, &resident, "64m", .min = 4 * KIB,
     .memory = 1, .cases = "fork_large"},
};

static const struct probe_case cases[] = {
    {"procedure", "procedure call", "A call that is not inlined, with its loop.",
     .run = call},
    {"fork", "fork + exit", "fork by a tiny program, _exit and wait, all on one CPU.",
     start_forker, order_forks, .headline = "link=static,dynamic"},
    {"exec", "fork + exec", "The same, with an execve of a program that just returns.",
     start_forker, order_forks, .variant = EXEC, .headline = "link=static,dynamic"},
    {"shell", "fork + sh -c", "The same, with that program started by /bin/sh -c.",
     start_forker, order_forks, .variant = SHELL, .headline = "link=static,dynamic"},
    {"spawn", "posix_spawn", "Starting that program by posix_spawn, and waiting for it.",
     find_program, spawn_program, .headline = "link=dynamic", .detail = "link=static",
     .guards = "more scheduler work for each new task"},
    {"fork_large", "fork + exit",
     "fork, _exit and wait by a process with much memory in normal pages.", grow,
     fork_self, .headline = "size=64m", .full = "size=4m..1g*4", .axes = "size",
     .flags = SLOW | STREAMS},
};

PROBE("lat_proc", "The cost of starting a process.", PROCESSES, LATENCY, CASES(cases),
      PARAMS(params))
