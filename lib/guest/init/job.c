/* There is no timer here: a counted guest's clock says nothing of how long we waited. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <string.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "guest/init/init.h"
#include "run/lines.h"
#include "run/process.h"

static struct lines output, errors;
static int job_policy = SCHED_OTHER;

/*
 * Whether a task preempts the one that woke it hangs on the little that each ran before.
 * The least change to a kernel could tip that, and move a pipe's count by a fifth.
 */
void run_jobs_as_batch(void)
{
	job_policy = SCHED_BATCH;
}

/* Ahead of the job, we pass each line on before its next case begins. */
static void run_ahead(bool ahead)
{
	sched_setscheduler(0, ahead ? SCHED_FIFO : job_policy,
	                   &(struct sched_param){.sched_priority = ahead});
}

static bool pass_output(void)
{
	if (!read_lines(&output))
		return false;
	tell_log();
	for (const char *line; (line = next_line(&output));)
		tell("out %s", line);
	tcdrain(STDOUT_FILENO);
	return true;
}

static void wake_up(int number)
{
	(void)number;
}

/* Returns its status. */
static int attend(pid_t child)
{
	sigset_t blocked, usual;
	char order[64];
	int status;

	/* Outside ppoll, a child's end waits to be noticed. */
	sigemptyset(&blocked);
	sigaddset(&blocked, SIGCHLD);
	sigprocmask(SIG_BLOCK, &blocked, &usual);
	signal(SIGCHLD, wake_up);
	while (!has_ended(child, &status)) {
		struct pollfd streams[] = {{STDIN_FILENO, POLLIN, 0},
		                           {output.fd, POLLIN, 0},
		                           {errors.fd, POLLIN, 0}};

		ppoll(streams, COUNT(streams), NULL, &usual);
		/* The only order that comes during a job is "kill". */
		if (streams[0].revents && read(STDIN_FILENO, order, sizeof order))
			kill(-1, SIGKILL);
		pass_output();
		read_lines(&errors);
	}
	sigprocmask(SIG_SETMASK, &usual, NULL);
	return status;
}

void run_job(const struct words *command, const struct words *variables)
{
	const int streams[] = {open("/dev/null", O_RDONLY | O_CLOEXEC),
	                       open_lines(&output), open_lines(&errors)};

	run_ahead(true);
	const pid_t child = fork();

	if (child < 0)
		stop("it cannot start a process: %s", strerror(errno));
	if (!child) {
		run_ahead(false);
		setsid();
		become(command->at, variables->at, streams);
	}
	for (size_t i = 0; i < COUNT(streams); i++)
		close(streams[i]);
	const int status = attend(child);

	kill(-1, SIGKILL);
	while (wait(NULL) > 0)
		continue;
	while (pass_output() || read_lines(&errors))
		continue;
	tell_log();
	if (*errors.last)
		tell("err %s", errors.last);
	tell("end %d", status);
}
