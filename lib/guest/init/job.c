/* There is no timer here: a counted guest's clock says nothing of how long we waited. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "guest/init/init.h"

enum { ORDERS, OUT, ERR, CHILD_ENDED, STREAMS, KEPT_ERRORS = 1000 };

struct job {
	struct pollfd streams[STREAMS];
	char output[32 * KIB], errors[2 * KEPT_ERRORS + 1];
	size_t output_length, error_length;
};

static int wake_up;

static void on_child(int number)
{
	(void)number;
	(void)!write(wake_up, "", 1);
}

/* Returns the end to write to. */
static int watch_pipe(struct pollfd *stream)
{
	int ends[2];

	if (pipe(ends))
		stop("it cannot make a pipe: %s", strerror(errno));
	fcntl(ends[0], F_SETFL, O_NONBLOCK);
	fcntl(ends[0], F_SETFD, FD_CLOEXEC);
	fcntl(ends[1], F_SETFD, FD_CLOEXEC);
	*stream = (struct pollfd){.fd = ends[0], .events = POLLIN};
	return ends[1];
}

/* Ahead of the job, we pass each line on before its next case begins. */
static void run_ahead(bool ahead)
{
	sched_setscheduler(0, ahead ? SCHED_FIFO : SCHED_OTHER,
	                   &(struct sched_param){.sched_priority = ahead});
}

static _Noreturn void become(const struct words *command, const struct words *variables,
                             int out, int err)
{
	run_ahead(false);
	setsid();
	dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
	dup2(out, STDOUT_FILENO);
	dup2(err, STDERR_FILENO);
	for (size_t i = 0; i < variables->count; i++)
		putenv((char *)variables->at[i]);
	execv(command->at[0], (char *const *)command->at);
	fprintf(stderr, "cannot run %s: %s\n", command->at[0], strerror(errno));
	_exit(127);
}

/* A line that was cut short could hold a number that was cut short, so it is dropped. */
static bool pass_output(struct job *job)
{
	const ssize_t got = read(job->streams[OUT].fd, job->output + job->output_length,
	                         sizeof job->output - job->output_length);
	char *line = job->output, *end;

	if (got <= 0)
		return false;
	job->output_length += (size_t)got;
	tell_log();
	while ((end = memchr(line, '\n', job->output_length))) {
		tell("out %.*s", (int)(end - line), line);
		job->output_length -= (size_t)(end + 1 - line);
		line = end + 1;
	}
	memmove(job->output, line, job->output_length);
	job->output_length %= sizeof job->output;
	tcdrain(STDOUT_FILENO);
	return true;
}

static bool keep_errors(struct job *job)
{
	if (job->error_length > KEPT_ERRORS) {
		memmove(job->errors, job->errors + job->error_length - KEPT_ERRORS,
		        KEPT_ERRORS);
		job->error_length = KEPT_ERRORS;
	}
	const ssize_t got =
	    read(job->streams[ERR].fd, job->errors + job->error_length, KEPT_ERRORS);

	job->error_length += got > 0 ? (size_t)got : 0;
	job->errors[job->error_length] = '\0';
	return got > 0;
}

/* Returns its status. Orphans are reaped on the way. */
static int attend(struct job *job, pid_t child)
{
	char ignored[64];
	int status;

	for (;;) {
		if (poll(job->streams, STREAMS, -1) <= 0)
			continue;
		/* The only order that comes during a job is "kill". */
		if (job->streams[ORDERS].revents &&
		    read(STDIN_FILENO, ignored, sizeof ignored))
			kill(-1, SIGKILL);
		pass_output(job);
		keep_errors(job);
		(void)!read(job->streams[CHILD_ENDED].fd, ignored, sizeof ignored);
		for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
			if (ended == child)
				return WIFEXITED(status) ? WEXITSTATUS(status)
				                         : -WTERMSIG(status);
	}
}

void run_job(const struct words *command, const struct words *variables)
{
	static struct job job;

	job = (struct job){.streams[ORDERS] = {.fd = STDIN_FILENO, .events = POLLIN}};
	/* These stay open here too, so that poll never sees a pipe's end. */
	const int out = watch_pipe(&job.streams[OUT]),
	          err = watch_pipe(&job.streams[ERR]);

	wake_up = watch_pipe(&job.streams[CHILD_ENDED]);
	sigaction(SIGCHLD,
	          &(struct sigaction){.sa_handler = on_child, .sa_flags = SA_RESTART},
	          NULL);
	run_ahead(true);
	const pid_t child = fork();

	if (child < 0)
		stop("it cannot start a process: %s", strerror(errno));
	if (!child)
		become(command, variables, out, err);
	const int status = attend(&job, child);

	kill(-1, SIGKILL);
	while (wait(NULL) > 0)
		continue;
	while (pass_output(&job) || keep_errors(&job))
		continue;
	tell_log();
	for (char *rest = job.errors; rest && *rest;)
		tell("err %s", strsep(&rest, "\n"));
	close(out);
	close(err);
	close(wake_up);
	for (int i = OUT; i < STREAMS; i++)
		close(job.streams[i].fd);
	tell("end %d", status);
}
