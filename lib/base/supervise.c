/* Runs a probe that may crash or hang, for the driver's tools. */
#include "base/supervise.h"

#include "base/base.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
	ALIVE_SECONDS = 2, /* a working probe prints something this often */
	MARGIN_MS = 500,   /* lets a probe report its own time-out first */
	CLEAN_UP_MS = 2000,
	MAX_TIMEOUT = 86400,
};

struct stream {
	int fd;
	char *text;
	size_t length, capacity;
};

struct child {
	pid_t pid;
	struct stream out, err;
};

static int silence_ms;
static void (*on_tick)(void);
static pid_t parent;
static int wake_up[2];
static volatile sig_atomic_t told_to_stop;

static _Noreturn void die(const char *what)
{
	fprintf(stderr, "osgauge: %s: %s\n", what, strerror(errno));
	exit(2);
}

static void open_pipe(int ends[2])
{
	if (pipe(ends) || fcntl(ends[0], F_SETFD, FD_CLOEXEC) ||
	    fcntl(ends[1], F_SETFD, FD_CLOEXEC) || fcntl(ends[0], F_SETFL, O_NONBLOCK))
		die("pipe");
}

static void on_signal(int number)
{
	const int saved = errno;

	if (number != SIGCHLD)
		told_to_stop = 1;
	if (write(wake_up[1], "", 1) < 0)
		errno = saved;
}

void supervise_init(const char *timeout, void (*tick)(void))
{
	/* Caught, not ignored, so that a probe starts with the defaults. */
	static const int caught[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
	const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
	uint64_t seconds;

	errno = EINVAL;
	if (!parse_count(timeout, &seconds) || seconds > MAX_TIMEOUT)
		die("timeout");
	silence_ms = (int)max_u64(seconds, ALIVE_SECONDS) * 1000 + MARGIN_MS;
	on_tick = tick;
	parent = getppid();
	open_pipe(wake_up);
	if (fcntl(wake_up[1], F_SETFL, O_NONBLOCK))
		die("pipe");
	for (size_t i = 0; i < COUNT(caught); i++)
		sigaction(caught[i], &action, NULL);
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	signal(SIGTTOU, SIG_IGN);
	setpgid(0, 0);
}

static void start(struct child *child, char *const argv[])
{
	int out[2], err[2];

	open_pipe(out);
	open_pipe(err);
	child->pid = fork();
	if (child->pid < 0)
		die("fork");
	if (!child->pid) {
		const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);

		setpgid(0, 0);
		signal(SIGPIPE, SIG_DFL);
		signal(SIGXFSZ, SIG_DFL);
		if (nothing >= 0 && dup2(nothing, STDIN_FILENO) >= 0 &&
		    dup2(out[1], STDOUT_FILENO) >= 0 && dup2(err[1], STDERR_FILENO) >= 0)
			execv(argv[0], argv);
		fprintf(stderr, "cannot run it: %s\n", strerror(errno));
		_exit(127);
	}
	setpgid(child->pid, child->pid);
	close(out[1]);
	close(err[1]);
	child->out.fd = out[0];
	child->err.fd = err[0];
}

static void close_stream(struct stream *stream)
{
	if (stream->fd >= 0)
		close(stream->fd);
	stream->fd = -1;
	stream->text[stream->length] = '\0';
}

/* Takes what is waiting; true if there was any. */
static bool take(struct stream *stream)
{
	if (stream->fd < 0 || stream->length == stream->capacity)
		return false;
	const ssize_t got = read(stream->fd, stream->text + stream->length,
	                         stream->capacity - stream->length);

	if (got > 0)
		stream->length += (size_t)got;
	else if (!got)
		close_stream(stream);
	return got > 0;
}

/* Leaves a zombie, so that the group's number cannot be reused before we kill it. */
static bool has_ended(const struct child *child)
{
	siginfo_t info = {0};

	return waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT) ||
	       info.si_pid;
}

static bool overflowed(const struct child *child)
{
	return child->out.length == child->out.capacity ||
	       child->err.length == child->err.capacity;
}

/* Sleeps for a tick at most, and returns the milliseconds of silence to count. */
static int listen_to(struct child *child)
{
	struct pollfd fds[] = {
	    {.fd = wake_up[0], .events = POLLIN},
	    {.fd = child->out.fd, .events = POLLIN},
	    {.fd = child->err.fd, .events = POLLIN},
	};
	const int ready =
	    poll(fds, overflowed(child) ? 1 : COUNT(fds), SUPERVISE_TICK_MS);
	char signals[16];

	while (read(wake_up[0], signals, sizeof signals) > 0)
		continue;
	take(&child->out);
	take(&child->err);
	/* Ticks, not the clock: time spent suspended is not the probe's fault. */
	return ready ? 0 : SUPERVISE_TICK_MS;
}

static void end_group(struct child *child, int signal_number)
{
	kill(-child->pid, signal_number);
	kill(-child->pid, SIGCONT);
	/* Bounded: a process stuck in the kernel outlasts even SIGKILL. */
	for (int waited = 0; waited < CLEAN_UP_MS && !has_ended(child);)
		waited += listen_to(child);
}

static const char *last_line(struct stream *stream)
{
	while (stream->length && stream->text[stream->length - 1] == '\n')
		stream->text[--stream->length] = '\0';
	const char *newline = strrchr(stream->text, '\n');

	return newline ? newline + 1 : stream->text;
}

static void explain(struct outcome *outcome, struct child *child, bool hung, int status)
{
	char *const reason = outcome->reason;
	const size_t size = sizeof outcome->reason;
	const char *complaint = last_line(&child->err);

	if (hung) {
		append(reason, size, "timed out: silent for %d s", silence_ms / 1000);
	} else if (overflowed(child)) {
		append(reason, size, "printed too much");
	} else if (WIFSIGNALED(status)) {
		append(reason, size, "crashed: signal %d (%s)", WTERMSIG(status),
		       strsignal(WTERMSIG(status)));
	} else {
		outcome->status = WEXITSTATUS(status);
		if (!outcome->status)
			append(reason, size, "gave no answer");
		else if (outcome->status != SUPERVISE_NOT_POSSIBLE || !*complaint)
			append(reason, size, "exit status %d", outcome->status);
	}
	if (*complaint)
		append(reason, size, "%s%s", *reason ? ": " : "", complaint);
	flatten(reason);
}

struct outcome supervise(char *const argv[])
{
	static char out[SUPERVISE_MAX_OUTPUT + 1], err[SUPERVISE_MAX_OUTPUT + 1];
	struct child child = {
	    .out = {.text = out, .capacity = SUPERVISE_MAX_OUTPUT},
	    .err = {.text = err, .capacity = SUPERVISE_MAX_OUTPUT},
	};
	struct outcome outcome = {.output = out, .status = -1};
	int silent = 0, status = 0;

	start(&child, argv);
	while (!has_ended(&child) && silent < silence_ms && !overflowed(&child) &&
	       !told_to_stop && getppid() == parent) {
		const size_t before = child.out.length;

		silent += listen_to(&child);
		if (child.out.length > before)
			silent = 0;
		if (on_tick)
			on_tick();
	}
	const size_t said_in_time = child.out.length;
	const bool hung = silent >= silence_ms;

	outcome.interrupted = told_to_stop || getppid() != parent;
	if (!has_ended(&child))
		end_group(&child, SIGTERM);
	end_group(&child, SIGKILL);
	waitpid(child.pid, &status, WNOHANG);
	while (take(&child.out) || take(&child.err))
		continue;
	if (hung)
		child.out.length = said_in_time;
	close_stream(&child.out);
	close_stream(&child.err);
	explain(&outcome, &child, hung, status);

	/* A line that was cut short could hold a number that was cut short. */
	char *newline = strrchr(out, '\n');

	*(newline ? newline + 1 : out) = '\0';
	return outcome;
}
