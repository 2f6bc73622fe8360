/* The executor that runs programs on this machine, one at a time: in `finish`. */
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "run/neighbours.h"
#include "run/process.h"
#include "run/say.h"
#include "run/side.h"

enum {
	ALIVE_SECONDS = 2, /* a working probe prints something this often */
	/* Lets a probe end its command, and report its own time-out. */
	MARGIN_MS = GRACE_MS + 2 * MORE_GRACE_MS,
	KEPT_ERRORS = 4096,
};

extern char **environ;

struct native {
	struct executor executor;
	uint32_t timeout;
	struct task task;
};

struct stream {
	int fd; /* -1 at its end */
	char *text;
	size_t length, room;
};

static struct stream output, errors;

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
	if (stream->fd < 0)
		return false;
	if (stream == &errors && errors.length > errors.room / 2) {
		memmove(errors.text, errors.text + errors.length - KEPT_ERRORS,
		        KEPT_ERRORS);
		errors.length = KEPT_ERRORS;
	}
	const ssize_t got = read(stream->fd, stream->text + stream->length,
	                         stream->room - stream->length);

	if (!got)
		close_stream(stream);
	stream->length += got > 0 ? (size_t)got : 0;
	stream->text[stream->length] = '\0';
	return got > 0;
}

/* Both lists as one, for free(). */
static char **joined(const char *const *first, const char *const *second)
{
	char **all = NULL;
	size_t count = 0;

	while (*first)
		*PUSH(all, count) = (char *)*first++;
	do
		*PUSH(all, count) = (char *)*second;
	while (*second++);
	return all;
}

/* Returns 0 or an error number. Whatever signals we ignore, it gets the defaults. */
static int spawn(const struct task *task, pid_t *child)
{
	static char output_text[MAX_JOB_OUTPUT + 1], error_text[32 * KEPT_ERRORS];
	const int out = open_stream(&output, output_text, sizeof output_text),
	          err = open_stream(&errors, error_text, sizeof error_text);
	char **command =
	    joined(*task->wrapper
	               ? COMMAND("/bin/sh", "-c", kept("%s \"$@\"", task->wrapper), "sh")
	               : COMMAND(NULL),
	           task->command);
	char **environment = joined(task->variables, (const char *const *)environ);
	posix_spawn_file_actions_t files;
	posix_spawnattr_t attributes;
	sigset_t defaults;

	if (sigfillset(&defaults) || sigdelset(&defaults, SIGKILL) ||
	    sigdelset(&defaults, SIGSTOP) || posix_spawn_file_actions_init(&files) ||
	    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY,
	                                     0) ||
	    posix_spawn_file_actions_adddup2(&files, out, STDOUT_FILENO) ||
	    posix_spawn_file_actions_adddup2(&files, err, STDERR_FILENO) ||
	    posix_spawnattr_init(&attributes) ||
	    posix_spawnattr_setsigdefault(&attributes, &defaults) ||
	    posix_spawnattr_setflags(&attributes,
	                             POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF))
		give_up("prepare a process");
	const int error = *command ? posix_spawn(child, *command, &files, &attributes,
	                                         command, environment)
	                           : ENOENT;

	posix_spawn_file_actions_destroy(&files);
	posix_spawnattr_destroy(&attributes);
	free((void *)command);
	free((void *)environment);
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
	return strstr(output.text, start) == line;
}

/* Looks at the whole lines from there on, and steps over them. */
static bool made_progress(const char **line)
{
	bool progress = false;

	for (const char *end; (end = strchr(*line, '\n')); *line = end + 1)
		progress = progress || is_progress(*line);
	return progress;
}

/* Orphans are reaped too: a wrapper may be waiting for one to disappear. */
static bool has_ended(pid_t child, struct ending *ending)
{
	int status;

	for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
		if (pid != child)
			continue;
		ending->status =
		    WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
		return true;
	}
	return false;
}

/* Until it ends, is stuck for so long, or prints too much. True if it was suspended. */
static bool watch(pid_t child, uint32_t seconds, struct ending *ending)
{
	const uint32_t limit = (1000 * seconds + MARGIN_MS) * TICKS_PER_SECOND / 1000;
	const char *unread = output.text;
	bool suspended = false;

	join_job(child);
	if (start_ticks())
		give_up("set a timer");
	for (uint32_t stuck = 0; !stop_signal && output.length < output.room;) {
		const struct news news = await_news(output.fd, errors.fd);

		suspended |= news.stopped;
		if (has_ended(child, ending))
			break;
		take(&output);
		take(&errors);
		if (!news.tick)
			continue;
		has_had_neighbour();
		stuck = made_progress(&unread) ? 0 : stuck + 1;
		if (stuck >= limit) {
			ending->timed_out = seconds;
			break;
		}
	}
	return suspended;
}

static const char *last_error(void)
{
	size_t start = errors.length;

	while (start && errors.text[start - 1] == '\n')
		start--;
	errors.text[start] = '\0';
	while (start && errors.text[start - 1] && errors.text[start - 1] != '\n')
		start--;
	return errors.text + start;
}

static struct answer finish(struct executor *executor)
{
	const struct native *native = (struct native *)executor;
	struct ending ending = {.status = 127, .wrapped = *native->task.wrapper};
	pid_t child;
	const int error = spawn(&native->task, &child);
	const bool suspended = !error && watch(child, native->timeout, &ending);

	end_job(MARGIN_MS);
	while (!ending.timed_out && take(&output))
		continue;
	/* Not to its end, which a process that was not found may put off for ever. */
	take(&errors);
	close_stream(&output);
	close_stream(&errors);
	ending.overflowed = output.length == output.room;
	ending.error = error ? kept("cannot run it: %s", strerror(error)) : last_error();
	/* A line that was cut short could hold a number that was cut short. */
	while (output.length && output.text[output.length - 1] != '\n')
		output.text[--output.length] = '\0';
	return (struct answer){outcome_of(ending, (uint32_t)output.length), output.text,
	                       suspended, .stopped = stop_signal};
}

static void start(struct executor *executor, const struct task *task)
{
	((struct native *)executor)->task = *task;
}

static void suspend(struct executor *executor, bool stop)
{
	(void)executor;
	pause_job(stop);
}

struct executor *native_executor(const struct side *side)
{
	struct native *native = lasting(1, sizeof *native);

	native->executor = (struct executor){start, finish, .suspend = suspend};
	native->timeout =
	    (uint32_t)max_u64(setting_count(&side->settings, KEY_TIMEOUT), ALIVE_SECONDS);
	return &native->executor;
}
