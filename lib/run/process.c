#include "run/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/describe/facts.h"
#include "run/say.h"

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

void become(const char *const command[], const char *const variables[],
            const int streams[3])
{
	for (int fd = 0; fd < 3; fd++)
		if (streams[fd] != fd && dup2(streams[fd], fd) < 0)
			_exit(127);
	for (; variables && *variables; variables++)
		putenv((char *)*variables);
	execv(command[0], (char *const *)command);
	fprintf(stderr, "cannot run it: %s\n", strerror(errno));
	_exit(127);
}

static pid_t new_process(void)
{
	const pid_t pid = fork();

	if (pid < 0)
		give_up("start a process");
	return pid;
}

pid_t start_dependent(const char *const command[], const char *const variables[],
                      const int streams[3])
{
	const pid_t pid = new_process();

	/* On both sides, as either may run first. */
	setpgid(pid, pid);
	if (pid)
		return pid;
	os_die_with_parent();
	become(command, variables, streams);
}

bool has_ended(pid_t child, int *status)
{
	pid_t pid;
	int how = 0;

	while ((pid = waitpid(-1, &how, WNOHANG)) > 0 && pid != child)
		continue;
	*status = WIFSIGNALED(how) ? -WTERMSIG(how) : WEXITSTATUS(how);
	return pid == child;
}

const char *feed(const char *const command[], const char *text, size_t length, int out,
                 int err, int *status)
{
	int input[2], captured[2], how;

	open_pipe(input);
	open_pipe(captured);
	const pid_t pid = new_process();

	if (!pid)
		become(command, NULL,
		       (int[]){input[0], out == CAPTURED ? captured[1] : out,
		               err == CAPTURED ? captured[1] : err});
	close(input[0]);
	close(captured[1]);
	const bool taken = write_fully(input[1], text, length);

	close(input[1]);
	const char *output = whole_text(or_die(fdopen(captured[0], "r")), fclose);

	*status = waitpid(pid, &how, 0) == pid && WIFEXITED(how) && taken
	              ? WEXITSTATUS(how)
	              : STATUS_FAILED;
	return output;
}

const char *output_of(const char *const command[], bool both, int *status)
{
	return feed(command, "", 0, CAPTURED, both ? CAPTURED : STDERR_FILENO, status);
}
