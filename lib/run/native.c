/* The executor that runs programs on this machine, one at a time: in `finish`. */
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <unistd.h>

#include "run/lines.h"
#include "run/process.h"
#include "run/say.h"
#include "run/side.h"

enum {
	ALIVE_SECONDS = 2, /* a working probe prints something this often */
	/* Lets a probe end its command, and report its own time-out. */
	MARGIN_MS = GRACE_MS + 2 * MORE_GRACE_MS,
};

extern char **environ;

static struct answer job;
static struct lines output, errors;
static uint32_t ticks_stuck;

/*
 * Returns 0 or an error number. A fork would add a third to the cost of a short job.
 * Whatever signals we ignore, it gets the defaults.
 */
static int spawn(const struct task *task, pid_t *child)
{
	const int out = open_lines(&output), err = open_lines(&errors);
	const size_t mark = lasting_mark();
	char *const *command = (char *const *)wrapped(task, task->command);
	struct words environment = {0};
	posix_spawn_file_actions_t files;
	posix_spawnattr_t attributes;
	sigset_t defaults;

	add_words(&environment, task->variables);
	add_words(&environment, (const char *const *)environ);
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
	const int error = posix_spawn(child, *command, &files, &attributes, command,
	                              (char *const *)environment.at);

	posix_spawn_file_actions_destroy(&files);
	posix_spawnattr_destroy(&attributes);
	free_lasting_since(mark);
	close(out);
	close(err);
	return error;
}

/* False if nothing was waiting. */
static bool take_output(void)
{
	const bool came = read_lines(&output);

	for (const char *line; (line = next_line(&output));) {
		add_output(&job, line);
		if (ticks_stuck && matches_any(line, "alive value?* fail?* skip?*"))
			ticks_stuck = 0;
	}
	return came;
}

/* Until it ends, is stuck for so long, or prints too much. */
static void watch(pid_t child, uint32_t seconds)
{
	const uint32_t limit = (1000 * seconds + MARGIN_MS) * TICKS_PER_SECOND / 1000;

	/* If we are killed before this, only a system that adopts orphans ends it. */
	join_job(child);
	if (start_ticks())
		give_up("set a timer");
	for (ticks_stuck = 0; !stop_signal && !job.overflowed && !job.timed_out;) {
		const struct news news = await_news(output.fd, errors.fd);

		job.suspended |= news.stopped;
		if (has_ended(child, &job.status))
			break;
		take_output();
		read_lines(&errors);
		if (!news.tick)
			continue;
		has_had_neighbour();
		if (ticks_stuck++ >= limit)
			job.timed_out = seconds;
	}
}

static struct answer finish(struct executor *executor)
{
	const struct task *task = &executor->task;
	pid_t child;
	const int error = spawn(task, &child);

	begin_answer(&job, task);
	if (error)
		job.status = 127; /* as from a shell */
	else
		watch(child, (uint32_t)max_u64(task->timeout, ALIVE_SECONDS));
	end_job(MARGIN_MS);
	while (!job.timed_out && !job.overflowed && take_output())
		continue;
	/* Only what a pipe holds: a process that was not found may write for ever. */
	for (int reads = 3; reads && read_lines(&errors);)
		reads--;
	close_lines(&output);
	close_lines(&errors);
	end_answer(&job,
	           error ? kept("cannot run it: %s", strerror(error)) : errors.last);
	job.stopped = stop_signal;
	return job;
}

struct executor *native_executor(void)
{
	struct executor *executor = lasting(1, sizeof *executor);

	executor->finish = finish;
	return executor;
}
