#include "run/supervisor.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/store.h"
#include "run/outcome.h"
#include "run/process.h"
#include "run/say.h"

enum {
	ALIVE_SECONDS = 2, /* a working probe prints something this often */
	/* Lets a probe end its command, and report its own time-out. */
	MARGIN_MS = GRACE_MS + 2 * MORE_GRACE_MS,
	NAP_MS = 500, /* long, since each wake-up disturbs the probe */
	KEPT_ERRORS = 4096,
};

extern char **environ;

struct stream {
	int fd; /* -1 at its end */
	char *text;
	size_t length, room;
};

static struct supervisor self;
static enum order last_order = ORDER_RESUME;
static sigset_t waiting_mask;

static struct {
	pid_t child, group; /* the child is 0 once it has ended */
	int status;
	struct stream output, errors;
	size_t looked_at; /* bytes of output */
} job;

static void wake_up(int number)
{
	(void)number;
}

static bool run_is_over(void)
{
	return stop_signal || last_order == ORDER_END;
}

/* Until one of the descriptors, a child or an order wants attention, or for a nap. */
static fd_set await(int first, int second)
{
	const int watched[] = {first, second, self.orders};
	const struct timespec nap = {.tv_nsec = NAP_MS * 1000000L};
	int highest = 0;
	fd_set ready;

	FD_ZERO(&ready);
	for (size_t i = 0; i < COUNT(watched); i++) {
		if (watched[i] >= 0)
			FD_SET(watched[i], &ready);
		highest = watched[i] > highest ? watched[i] : highest;
	}
	if (pselect(highest + 1, &ready, NULL, NULL, &nap, &waiting_mask) <= 0)
		FD_ZERO(&ready);
	if (FD_ISSET(self.orders, &ready))
		last_order = obey_order(&self, job.group);
	return ready;
}

/* Returns the end for writing. */
static int open_stream(struct stream *stream, char *text, size_t size)
{
	int ends[2];

	open_pipe(ends);
	if (fcntl(ends[0], F_SETFL, O_NONBLOCK))
		give_up("set up a pipe");
	*stream = (struct stream){ends[0], text, 0, size - 1};
	*text = '\0';
	return ends[1];
}

static void close_stream(struct stream *stream)
{
	if (stream->fd >= 0)
		close(stream->fd);
	stream->fd = -1;
}

/* False if nothing was waiting. Of the errors, only the end is of use. */
static bool take(struct stream *stream)
{
	if (stream == &job.errors && stream->length > stream->room / 2) {
		memmove(stream->text, stream->text + stream->length - KEPT_ERRORS,
		        KEPT_ERRORS);
		stream->length = KEPT_ERRORS;
	}
	const ssize_t got = stream->fd < 0
	                        ? -1
	                        : read(stream->fd, stream->text + stream->length,
	                               stream->room - stream->length);

	if (!got)
		close_stream(stream);
	stream->length += got > 0 ? (size_t)got : 0;
	stream->text[stream->length] = '\0';
	return got > 0;
}

/* Returns 0 or an error number. Whatever we were started with, it gets the defaults. */
static int spawn(char *const *command, char *const *environment)
{
	static const int numbers[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM, SIGTTOU};
	static char output[MAX_JOB_OUTPUT + 1], errors[32 * KEPT_ERRORS];
	const int out = open_stream(&job.output, output, sizeof output),
	          err = open_stream(&job.errors, errors, sizeof errors);
	posix_spawn_file_actions_t files;
	posix_spawnattr_t attributes;
	sigset_t defaults;

	sigemptyset(&defaults);
	for (size_t i = 0; i < COUNT(numbers); i++)
		sigaddset(&defaults, numbers[i]);
	if (posix_spawn_file_actions_init(&files) || posix_spawnattr_init(&attributes) ||
	    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY,
	                                     0) ||
	    posix_spawn_file_actions_adddup2(&files, out, STDOUT_FILENO) ||
	    posix_spawn_file_actions_adddup2(&files, err, STDERR_FILENO) ||
	    posix_spawnattr_setsigdefault(&attributes, &defaults) ||
	    posix_spawnattr_setsigmask(&attributes, &waiting_mask) ||
	    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP |
	                                              POSIX_SPAWN_SETSIGDEF |
	                                              POSIX_SPAWN_SETSIGMASK))
		give_up("prepare a process");
	const int error =
	    posix_spawn(&job.child, *command, &files, &attributes, command, environment);

	job.group = job.child = error ? 0 : job.child;
	posix_spawn_file_actions_destroy(&files);
	posix_spawnattr_destroy(&attributes);
	close(out);
	close(err);
	return error;
}

/* A probe's "alive", or an answer that it has not given before. */
static bool is_progress(const char *line)
{
	const bool has_round = starts_with(line, "value ") || starts_with(line, "fail ");
	char start[300] = "";
	size_t length = 0;

	if (!has_round && !starts_with(line, "skip "))
		return starts_with(line, "alive\n");
	for (int words = 2 + has_round; words; words--) {
		length += strcspn(line + length, " \n");
		length += line[length] == ' ';
	}
	append(start, sizeof start, "%.*s", (int)length, line);
	return strstr(job.output.text, start) == line;
}

/* Looks at the whole lines that have come since the last call. */
static bool made_progress(void)
{
	const char *text = job.output.text;
	bool progress = false;

	for (const char *end; (end = memchr(text + job.looked_at, '\n',
	                                    job.output.length - job.looked_at));
	     job.looked_at = (size_t)(end + 1 - text))
		progress = progress || is_progress(text + job.looked_at);
	return progress;
}

/* Orphans too: a wrapper may be waiting for one to disappear. */
static void reap(void)
{
	int status;

	for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;)
		if (pid == job.child) {
			job.status = status;
			job.child = 0;
		}
}

static bool overflowed(void)
{
	return job.output.length == job.output.room;
}

/* False if the job made no progress for this long. */
static bool wait_for_job(double limit_ms)
{
	for (double stuck_ms = 0; job.child && !overflowed() && !run_is_over();) {
		const double start = seconds_now();

		if (stuck_ms >= limit_ms)
			return false;
		await(job.output.fd, job.errors.fd);
		reap();
		take(&job.output);
		take(&job.errors);
		const double waited_ms = 1000 * (seconds_now() - start);

		/* Time that the whole machine spent suspended is not the probe's fault.
		 */
		stuck_ms += waited_ms < NAP_MS ? waited_ms : NAP_MS;
		if (made_progress() || last_order == ORDER_PAUSE)
			stuck_ms = 0;
	}
	return true;
}

static const char *last_error(void)
{
	char *const text = job.errors.text;
	size_t start = job.errors.length;

	while (start && text[start - 1] == '\n')
		start--;
	text[start] = '\0';
	while (start && text[start - 1] && text[start - 1] != '\n')
		start--;
	return text + start;
}

/* `timed_out` is 0 unless the job was ended after so many seconds. */
static struct outcome job_outcome(uint32_t timed_out, bool wrapped)
{
	const int status =
	    WIFSIGNALED(job.status) ? -WTERMSIG(job.status) : WEXITSTATUS(job.status);
	uint32_t length = (uint32_t)job.output.length;

	/* A line that was cut short could hold a number that was cut short. */
	while (length && job.output.text[length - 1] != '\n')
		length--;
	return outcome_of(
	    (struct ending){status, timed_out, overflowed(), wrapped, last_error()},
	    length);
}

static struct outcome run_job(char *const *command, char *const *environment,
                              struct task_header header)
{
	const uint32_t seconds = (uint32_t)max_u64(header.timeout, ALIVE_SECONDS);
	const int error = spawn(command, environment);

	job.looked_at = 0;
	const bool in_time = wait_for_job(1000.0 * seconds + MARGIN_MS);

	end_tree(&job.group, GRACE_MS + 2 * MORE_GRACE_MS);
	while (in_time && take(&job.output))
		continue;
	/* Not to its end, which a process that could not be found may put off for ever.
	 */
	take(&job.errors);
	take(&job.errors);
	close_stream(&job.output);
	close_stream(&job.errors);
	if (!error)
		return job_outcome(in_time ? 0 : seconds, header.wrapped);
	struct outcome outcome = {.status = 127};

	append(outcome.reason, sizeof outcome.reason, "cannot run it: %s",
	       strerror(error));
	return outcome;
}

static bool is_set(const char *variable, char *const *variables, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (!strncmp(variable, variables[i], strcspn(variables[i], "=") + 1))
			return true;
	return false;
}

static struct outcome run_task(struct task_header header, char *text)
{
	char **environment = NULL, **command = NULL;
	size_t variables = 0, words = 0;

	for (char *at = text; at < text + header.bytes; at += strlen(at) + 1)
		if (variables < header.variables)
			*PUSH(environment, variables) = at;
		else
			*PUSH(command, words) = at;
	const size_t own = variables;

	for (char **entry = environ; *entry; entry++)
		if (!is_set(*entry, environment, own))
			*PUSH(environment, variables) = *entry;
	*PUSH(environment, variables) = NULL;
	*PUSH(command, words) = NULL;
	const struct outcome outcome = run_job(command, environment, header);

	free((void *)environment);
	free((void *)command);
	return outcome;
}

static bool serve_task(int tasks, int answers)
{
	struct task_header header;

	if (!read_fully(tasks, &header, sizeof header))
		return false;
	char *text = allocate(header.bytes, 1);

	if (!read_fully(tasks, text, header.bytes))
		return false;
	const struct outcome outcome = run_task(header, text);

	free(text);
	return !run_is_over() && write_fully(answers, &outcome, sizeof outcome) &&
	       write_fully(answers, job.output.text, outcome.length);
}

void serve_tasks(const struct supervisor *supervisor, int tasks, int answers)
{
	sigset_t child;

	self = *supervisor;
	catch_signals();
	sigemptyset(&child);
	sigaddset(&child, SIGCHLD);
	sigemptyset(&waiting_mask);
	sigprocmask(SIG_SETMASK, &child, NULL);
	sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake_up}, NULL);
	while (!run_is_over()) {
		const fd_set ready = await(tasks, -1);

		if (FD_ISSET(tasks, &ready) && !run_is_over() &&
		    !serve_task(tasks, answers))
			break;
	}
	_exit(0);
}
