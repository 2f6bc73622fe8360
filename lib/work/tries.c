#include "work/tries.h"

#include <signal.h>
#include <sys/select.h>
#include <sys/wait.h>

#include "base/public.h"
#include "os/process_tree.h"
#include "probe/current.h"
#include "probe/request.h"
#include "work/further.h"

#define SHELL(text) ((char *[]){"/bin/sh", "-c", (char *)(text), NULL})

enum role { PREPARATION, COMMAND, ROLES };
enum { KEPT_BYTES = 1024, BYTES_IN_REASON = 230 };

/* Errors have a pipe for each role, so that a server's do not drown the command's. */
enum { OUTPUT = ROLES, PIPES };
static int pipes[PIPES][2];
static enum role running;
static sigset_t usual_mask;
static volatile sig_atomic_t asked_to_end, asked_to_pause;
static pid_t groups[MOST_GROUPS];   /* by role; 0 for none */
static char errors[KEPT_BYTES + 1]; /* the end of the command's standard error */
static size_t error_length;
static bool left_running[ROLES];

static void wake_up(int number)
{
	asked_to_end |= number == SIGTERM;
	asked_to_pause |= number == SIGTSTP;
}

static void set_up(void)
{
	static const int caught[] = {SIGCHLD, SIGTERM, SIGTSTP};
	sigset_t blocked;

	for (int i = 0; i < PIPES; i++) {
		MUST(pipe(pipes[i]));
		MUST(fcntl(pipes[i][0], F_SETFL, O_NONBLOCK));
		MUST(fcntl(pipes[i][0], F_SETFD, FD_CLOEXEC));
		MUST(fcntl(pipes[i][1], F_SETFD, FD_CLOEXEC));
	}
	sigemptyset(&blocked);
	for (size_t i = 0; i < COUNT(caught); i++) {
		sigaddset(&blocked, caught[i]);
		MUST(sigaction(caught[i], &(struct sigaction){.sa_handler = wake_up},
		               NULL));
	}
	MUST(sigprocmask(SIG_BLOCK, &blocked, &usual_mask));
	os_adopt_orphans();
	tree_groups = groups;
}

static _Noreturn void become(char *const *command, const char *output)
{
	MUST(setpgid(0, 0));
	signal(SIGPIPE, SIG_DFL);
	signal(SIGTERM, SIG_DFL);
	signal(SIGTSTP, SIG_DFL);
	signal(SIGXFSZ, SIG_DFL);
	setrlimit(RLIMIT_CORE, &current.core_limit);
	MUST(sigprocmask(SIG_SETMASK, &usual_mask, NULL));
	MUST(dup2(xopen("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO));
	MUST(dup2(output ? xopen(output, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC)
	                 : pipes[OUTPUT][1],
	          STDOUT_FILENO));
	MUST(dup2(pipes[running][1], STDERR_FILENO));
	execvp(command[0], command);
	fail_errno("cannot run '%s'", command[0]);
}

/* Reads as much as a pipe holds. */
static void drain(unsigned which)
{
	static char buffer[64 * KIB];
	const ssize_t got = read(pipes[which][0], buffer, sizeof buffer);

	if (got < 0 && errno != EAGAIN && errno != EINTR)
		fail_errno("cannot read the command's output");
	if (got <= 0 || which != running)
		return;
	const size_t fresh = min_u64((size_t)got, KEPT_BYTES);
	const size_t old = min_u64(error_length, KEPT_BYTES - fresh);

	memmove(errors, errors + error_length - old, old);
	memcpy(errors + old, buffer + (size_t)got - fresh, fresh);
	error_length = old + fresh;
}

/* Until a child changes, or has printed. */
static void await_children(void)
{
	fd_set ready;

	FD_ZERO(&ready);
	for (int i = 0; i < PIPES; i++)
		FD_SET(pipes[i][0], &ready);

	const int count =
	    pselect(pipes[PIPES - 1][0] + 1, &ready, NULL, NULL, NULL, &usual_mask);

	if (count < 0 && errno != EINTR)
		fail_errno("pselect");
	for (int i = 0; count > 0 && i < PIPES; i++)
		if (FD_ISSET(pipes[i][0], &ready))
			drain(i);
}

static bool wants_terminal(int status)
{
	return WIFSTOPPED(status) &&
	       (WSTOPSIG(status) == SIGTTIN || WSTOPSIG(status) == SIGTTOU);
}

/* A results file has one line for the reason, so there the last lines are added to it. */
static void show_errors(char *reason, size_t size)
{
	const size_t most = request->format == RECORD ? BYTES_IN_REASON : KEPT_BYTES - 1;
	const char *separator = QUOTING;

	for (size_t i = 0; i < error_length; i++)
		errors[i] = errors[i] ? errors[i] : ' ';
	while (error_length && strchr(" \t\r\n", errors[error_length - 1]))
		error_length--;
	errors[error_length] = '\0';

	char *start = errors + error_length, *rest;

	for (size_t used = 0; start > errors && used < most;)
		used += *--start == '\n' ? strlen(" | ") : 1;
	/* From a whole line if there is one, or else from a whole character of UTF-8. */
	if (start > errors && strchr(start, '\n'))
		start = strchr(start, '\n');
	while ((*start & 0xc0) == 0x80)
		start++;
	for (const char *line = strtok_r(start, "\r\n", &rest); line;
	     line = strtok_r(NULL, "\r\n", &rest), separator = " | ")
		if (request->format == RECORD)
			append(reason, size, "%s%s", separator, line);
		else
			fprintf(stderr, "%s\n", line);
	flatten(reason);
}

static void need_success(const char *name, int status)
{
	if (!status)
		return;
	char reason[300] = "";

	if (wants_terminal(status))
		append(reason, sizeof reason, "%s tried to use the terminal", name);
	else if (WIFSIGNALED(status))
		append(reason, sizeof reason, "%s was killed: %s", name,
		       strsignal(WTERMSIG(status)));
	else
		append(reason, sizeof reason, "%s ended with status %d", name,
		       WEXITSTATUS(status));
	show_errors(reason, sizeof reason);
	end_try();
	fail("%s", reason);
}

static void obey_signals(void)
{
	if (asked_to_end) {
		if (!probe_copy() && starts_with(current.shared->reason, "timed out"))
			show_errors(current.shared->reason,
			            sizeof current.shared->reason);
		end_tree(GRACE_MS);
		end_try();
		fail("it was ended by SIGTERM");
	}
	/* Only where the supervisor cannot find the commands to stop them itself. */
	if (asked_to_pause) {
		asked_to_pause = false;
		pause_tree(true);
		suspend_self();
		pause_tree(false);
	}
}

/* Orphans are reaped too: the command may be waiting for one to disappear. */
static int wait_for_command(pid_t child)
{
	for (int status = 0;;) {
		obey_signals();

		struct rusage used;
		const pid_t pid = MUST(wait4(-1, &status, WNOHANG | WUNTRACED, &used));

		if (pid == child && (!WIFSTOPPED(status) || wants_terminal(status)))
			return status;
		if (!pid)
			await_children();
		else if (!WIFSTOPPED(status))
			usage_leave_out(&used);
	}
}

static int run(char *const *command, const char *output, enum role role)
{
	if (!pipes[0][0])
		set_up();
	running = role;
	error_length = 0;
	if (!(groups[role] = xfork()))
		become(command, output);
	setpgid(groups[role], groups[role]); /* on both sides, as either may run first */

	const int status = wait_for_command(groups[role]);

	drain(role);
	if (!output)
		drain(OUTPUT);
	probe_alive();
	return status;
}

void try_command(char *const *command, const char *output)
{
	need_success(command[0], run(command, output, COMMAND));
}

void run_preparation(const char *text)
{
	need_success("the preparation", run(SHELL(text), "/dev/null", PREPARATION));

	const bool children = has_running_children();

	left_running[PREPARATION] |= group_remains(&groups[PREPARATION]) || children;
}

bool shell_succeeds(const char *text)
{
	return !run(SHELL(text), "/dev/null", COMMAND);
}

bool is_warmed_up(void)
{
	return request->format == RECORD && request->round > 1;
}

void end_try(void)
{
	const bool children = has_running_children();

	left_running[COMMAND] |=
	    group_remains(&groups[COMMAND]) || (children && !left_running[PREPARATION]);
	if (!end_tree(0))
		fail("it left a process running that cannot be ended");
}

const char *leftovers_note(void)
{
	const char *note = NULL;

	if (left_running[COMMAND])
		note = "it left work running in the background, which was ended and is "
		       "not in the time";
	else if (left_running[PREPARATION])
		note = "it or its preparation left work running in the background, which "
		       "was ended after each try";
	/* These formats have no place for it. */
	if (note && !probe_copy() &&
	    (request->format == TSV || request->format == LMBENCH))
		fprintf(stderr, "%s: %s\n", request->probe->name, note);
	return note;
}
