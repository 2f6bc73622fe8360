#include "run/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/words.h"
#include "os/os.h"
#include "os/process_tree.h"
#include "run/say.h"

volatile sig_atomic_t stop_signal;

static volatile double seconds_suspended;
static void (*volatile suspend_jobs)(bool stop);

double seconds_now(void)
{
	struct timespec now;

	if (clock_gettime(CLOCK_MONOTONIC, &now))
		give_up("read the clock");
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9 - seconds_suspended;
}

void hold_standard_streams(void)
{
	for (int fd = 0; fd < 3; fd++)
		if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) != fd)
			give_up("open /dev/null");
}

void open_pipe(int ends[2])
{
	if (pipe(ends) || fcntl(ends[0], F_SETFD, FD_CLOEXEC) ||
	    fcntl(ends[1], F_SETFD, FD_CLOEXEC))
		give_up("make a pipe");
}

bool read_fully(int fd, void *buffer, size_t size)
{
	for (size_t done = 0; done < size;) {
		const ssize_t got = read(fd, (char *)buffer + done, size - done);

		if (!got || (got < 0 && errno != EINTR))
			return false;
		done += got > 0 ? (size_t)got : 0;
	}
	return true;
}

bool write_fully(int fd, const void *buffer, size_t size)
{
	for (size_t done = 0; done < size;) {
		const ssize_t put = write(fd, (const char *)buffer + done, size - done);

		if (put < 0 && errno != EINTR)
			return false;
		done += put > 0 ? (size_t)put : 0;
	}
	return true;
}

static pid_t start(const char *const command[], const int streams[3], bool dependent)
{
	const pid_t pid = fork();

	if (pid < 0)
		give_up("start a process");
	/* On both sides, as either may run first. */
	if (dependent)
		setpgid(pid, pid);
	if (pid)
		return pid;
	if (dependent)
		os_die_with_parent();
	for (int fd = 0; fd < 3; fd++)
		if (streams[fd] != fd && dup2(streams[fd], fd) < 0)
			_exit(127);
	execv(command[0], (char *const *)command);
	fprintf(stderr, "cannot run it: %s\n", strerror(errno));
	_exit(127);
}

pid_t start_dependent(const char *const command[], const int streams[3])
{
	return start(command, streams, true);
}

int wait_for(pid_t pid)
{
	int status;

	return waitpid(pid, &status, 0) == pid && WIFEXITED(status) ? WEXITSTATUS(status)
	                                                            : STATUS_FAILED;
}

const char *output_of(const char *const command[], bool both, int *status)
{
	int ends[2];
	char *text = NULL;
	size_t room = 0;

	open_pipe(ends);
	const pid_t pid = start(command, (int[]){0, ends[1], both ? ends[1] : 2}, false);
	FILE *stream = fdopen(ends[0], "r");

	if (!stream)
		give_up("read from a pipe");
	close(ends[1]);
	const char *output =
	    getdelim(&text, &room, '\0', stream) < 0 ? "" : kept("%s", text);

	free(text);
	fclose(stream);
	*status = wait_for(pid);
	return output;
}

int feed(const char *const command[], const char *text, size_t length, int out)
{
	int ends[2];

	open_pipe(ends);
	const pid_t pid = start(command, (int[]){ends[0], out, 2}, false);

	close(ends[0]);
	const bool taken = write_fully(ends[1], text, length);

	close(ends[1]);
	const int status = wait_for(pid);

	return status || taken ? status : STATUS_FAILED;
}

static void on_signal(int number)
{
	/* A file that may not grow shows as a failed write. */
	if (!stop_signal && number != SIGXFSZ)
		stop_signal = number;
}

void catch_signals(void)
{
	static const int numbers[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM, SIGXFSZ};
	const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
	struct sigaction before;

	/* Under nohup, a hang-up stays ignored. */
	for (size_t i = 0; i < COUNT(numbers); i++)
		if (!sigaction(numbers[i], NULL, &before) && before.sa_handler != SIG_IGN)
			sigaction(numbers[i], &action, NULL);
}

static void on_suspension(int number)
{
	const int error = errno;
	const double start = seconds_now();

	(void)number;
	suspend_jobs(true);
	suspend_self();
	suspend_jobs(false);
	seconds_suspended += seconds_now() - start;
	errno = error;
}

void pass_on_suspension(void (*suspend)(bool stop))
{
	const struct sigaction action = {.sa_handler = on_suspension,
	                                 .sa_flags = SA_RESTART};
	struct sigaction before;

	suspend_jobs = suspend;
	if (!sigaction(SIGTSTP, NULL, &before) && before.sa_handler != SIG_IGN)
		sigaction(SIGTSTP, &action, NULL);
}

void pass_on_signal(void)
{
	/* A closed pipe is a failed write, with the status of one. */
	if (!stop_signal || stop_signal == SIGPIPE)
		return;
	signal(stop_signal, SIG_DFL);
	raise(stop_signal);
}
