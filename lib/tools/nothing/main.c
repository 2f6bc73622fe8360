/*
 * The program that lat_proc starts, linked once statically and once dynamically.
 * Its status proves that it ran. As "nothing fork [COMMAND...]" it is the parent
 * instead: for each count on standard input it forks that often, runs any
 * COMMAND in the child, and answers as fork_and_wait does.
 */
#include <errno.h>
#include <stdint.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RAN = 42 };

/* Returns 0, an errno value, or -1 if the child ended wrongly. */
static int fork_and_wait(char **command)
{
	static char *const environment[] = {NULL};
	const pid_t child = fork();
	int status = 0;

	if (!child && *command)
		_exit(execve(*command, command, environment));
	if (!child)
		_exit(RAN);
	if (child < 0)
		return errno;
	while (waitpid(child, &status, 0) != child)
		if (errno != EINTR)
			return errno;
	return WIFEXITED(status) && WEXITSTATUS(status) == RAN ? 0 : -1;
}

int main(int argc, char **argv)
{
	uint64_t count = 0;

	while (argc > 1 && read(STDIN_FILENO, &count, sizeof count) == sizeof count) {
		int error = 0;

		while (!error && count--)
			error = fork_and_wait(argv + 2);
		if (write(STDOUT_FILENO, &error, sizeof error) != sizeof error)
			return 1;
	}
	return RAN;
}
