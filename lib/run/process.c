#include "run/process.h"

#include <sys/wait.h>

#include "base/words.h"
#include "probe/probe.h"
#include "run/say.h"

static double seconds_stopped;

double seconds_now(void)
{
	return (double)now_ns() / 1e9 - seconds_stopped;
}

void stop_clock(bool stop)
{
	static double stopped_at;

	if (stop)
		stopped_at = seconds_now();
	else
		seconds_stopped += seconds_now() - stopped_at;
}

void open_pipe(int ends[2])
{
	if (pipe(ends) || fcntl(ends[0], F_SETFD, FD_CLOEXEC) ||
	    fcntl(ends[1], F_SETFD, FD_CLOEXEC))
		give_up("make a pipe");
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

static int wait_for(pid_t pid)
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
