#include "work/tries.h"

#include <ctype.h>
#include <signal.h>
#include <sys/select.h>
#include <sys/wait.h>

#include "base/public.h"
#include "os/process_tree.h"
#include "probe/current.h"
#include "probe/request.h"
#include "work/usage.h"

enum role { PREPARATION, COMMAND, ROLES };
enum { KEPT_BYTES = 4096, SHOWN_LINES = 10, BYTES_IN_REASON = 230 };

/* Errors have a pipe for each role, so that a server's do not drown the command's. */
static int output_pipe[2], error_pipes[ROLES][2];
static enum role running;
static sigset_t usual_mask;
static volatile sig_atomic_t asked_to_end, asked_to_pause;
static pid_t groups[ROLES];         /* 0 for none */
static char errors[KEPT_BYTES + 1]; /* the end of the command's standard error */
static size_t error_length;
static bool left_running[ROLES];

static void open_pipe(int ends[2])
{
	MUST(pipe(ends));
	MUST(fcntl(ends[0], F_SETFL, O_NONBLOCK));
	MUST(fcntl(ends[0], F_SETFD, FD_CLOEXEC));
	MUST(fcntl(ends[1], F_SETFD, FD_CLOEXEC));
}

static void wake_up(int number)
{
	if (number == SIGTERM)
		asked_to_end = true;
	if (number == SIGTSTP)
		asked_to_pause = true;
}

static void set_up(void)
{
	const struct sigaction action = {.sa_handler = wake_up};
	sigset_t blocked;

	open_pipe(output_pipe);
	open_pipe(error_pipes[PREPARATION]);
	open_pipe(error_pipes[COMMAND]);
	sigemptyset(&blocked);
	sigaddset(&blocked, SIGCHLD);
	sigaddset(&blocked, SIGTERM);
	sigaddset(&blocked, SIGTSTP);
	MUST(sigprocmask(SIG_BLOCK, &blocked, &usual_mask));
	MUST(sigaction(SIGCHLD, &action, NULL));
	MUST(sigaction(SIGTERM, &action, NULL));
	MUST(sigaction(SIGTSTP, &action, NULL));
	os_adopt_orphans();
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
	                 : output_pipe[1],
	          STDOUT_FILENO));
	MUST(dup2(error_pipes[running][1], STDERR_FILENO));
	execvp(command[0], command);
	fail_errno("cannot run '%s'", command[0]);
}

/* Reads as much as a pipe holds. */
static void drain(int fd)
{
	static char buffer[64 * KIB];
	const ssize_t got = read(fd, buffer, sizeof buffer);

	if (got < 0 && errno != EAGAIN && errno != EINTR)
		fail_errno("cannot read the command's output");
	if (got <= 0 || fd != error_pipes[running][0])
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
	const int pipes[] = {output_pipe[0], error_pipes[PREPARATION][0],
	                     error_pipes[COMMAND][0]};
	fd_set ready;
	int highest = 0;

	FD_ZERO(&ready);
	for (size_t i = 0; i < COUNT(pipes); i++) {
		FD_SET(pipes[i], &ready);
		highest = pipes[i] > highest ? pipes[i] : highest;
	}
	if (pselect(highest + 1, &ready, NULL, NULL, NULL, &usual_mask) < 0) {
		if (errno != EINTR)
			fail_errno("pselect");
		return;
	}
	for (size_t i = 0; i < COUNT(pipes); i++)
		if (FD_ISSET(pipes[i], &ready))
			drain(pipes[i]);
}

static bool wants_terminal(int status)
{
	return WIFSTOPPED(status) &&
	       (WSTOPSIG(status) == SIGTTIN || WSTOPSIG(status) == SIGTTOU);
}

/* As many of the last lines as fit, or else the end of the last. */
static char *last_lines(size_t most_bytes)
{
	while (error_length && isspace((unsigned char)errors[error_length - 1]))
		error_length--;
	errors[error_length] = '\0';
	size_t start = error_length, whole = error_length;

	for (int lines = 0;
	     start && lines < SHOWN_LINES && error_length - start < most_bytes;) {
		if (!errors[--start])
			errors[start] = ' ';
		if (!start || errors[start - 1] == '\n') {
			whole = start;
			lines++;
		}
	}
	while ((errors[start] & 0xc0) == 0x80) /* inside a character of UTF-8 */
		start++;
	return errors + (whole < error_length ? whole : start);
}

/* A results file has one line for the reason, so there they are added to it. */
static void show_errors(char *reason, size_t size)
{
	const char *separator = QUOTING;
	char *rest;

	if (request->format != RECORD) {
		const char *lines = last_lines(KEPT_BYTES);

		fprintf(stderr, "%s%s", lines, *lines ? "\n" : "");
		return;
	}
	for (const char *line = strtok_r(last_lines(BYTES_IN_REASON), "\r\n", &rest);
	     line; line = strtok_r(NULL, "\r\n", &rest), separator = " | ")
		append(reason, size, "%s%s", separator, line);
	flatten(reason);
}

static _Noreturn void fail_with_errors(const char *name, int status)
{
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

static _Noreturn void end_early(void)
{
	struct shared *shared = current.shared;

	if (!probe_copy() && starts_with(shared->reason, "timed out"))
		show_errors(shared->reason, sizeof shared->reason);
	end_tree(&groups[running], GRACE_MS);
	end_try();
	fail("it was ended by SIGTERM");
}

/* Only where the supervisor cannot find the commands to stop them itself. */
static void pause_try(void)
{
	asked_to_pause = false;
	for (enum role role = 0; role < ROLES; role++)
		pause_tree(groups[role], true);
	suspend_self();
	for (enum role role = 0; role < ROLES; role++)
		pause_tree(groups[role], false);
}

/* Orphans are reaped too: the command may be waiting for one to disappear. */
static int wait_for_command(pid_t child)
{
	for (int status = 0;;) {
		if (asked_to_end)
			end_early();
		if (asked_to_pause)
			pause_try();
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

static void run(char *const *command, const char *output, enum role role)
{
	if (!output_pipe[0])
		set_up();
	running = role;
	error_length = 0;
	const pid_t child = xfork();

	if (!child)
		become(command, output);
	/* On both sides, as either may run first. */
	setpgid(child, child);
	groups[role] = child;
	const int status = wait_for_command(child);

	drain(error_pipes[role][0]);
	if (!output)
		drain(output_pipe[0]);
	if (status)
		fail_with_errors(role == COMMAND ? command[0] : "the preparation",
		                 status);
	probe_alive();
}

void try_command(char *const *command, const char *output)
{
	run(command, output, COMMAND);
}

void run_preparation(char *const *command)
{
	run(command, "/dev/null", PREPARATION);
	const bool children = has_running_children();

	left_running[PREPARATION] |= group_remains(&groups[PREPARATION]) || children;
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
	/* Where processes cannot be listed, a tree has only one group. */
	if (group_remains(&groups[PREPARATION]))
		kill(-groups[PREPARATION], SIGKILL);
	groups[PREPARATION] = 0;
	if (!end_tree(&groups[COMMAND], 0))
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
