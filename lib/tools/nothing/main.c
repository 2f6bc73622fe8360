/*
 * The program that lat_proc starts, linked once statically and once dynamically.
 * Its status proves that it ran. Given an argument, it serves the fork case:
 * for each count on standard input it forks that often, and answers with 0 or
 * the number of the first error.
 */
#include <errno.h>
#include <stdint.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RAN = 42 };

/* Returns 0, or an errno value. */
static int fork_and_wait(void)
{
	const pid_t child = fork();
	int status = 0;

	if (!child)
		_exit(RAN);
	if (child < 0)
		return errno;
	while (waitpid(child, &status, 0) != child)
		if (errno != EINTR)
			return errno;
	return WIFEXITED(status) && WEXITSTATUS(status) == RAN ? 0 : ECHILD;
}

int main(int argc, char **argv)
{
	uint64_t count = 0;

	(void)argv;
	while (argc > 1 && read(STDIN_FILENO, &count, sizeof count) == sizeof count) {
		int error = 0;

		while (!error && count--)
			error = fork_and_wait();
		if (write(STDOUT_FILENO, &error, sizeof error) != sizeof error)
			return 1;
	}
	return RAN;
}
