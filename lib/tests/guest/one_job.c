/* With guest/init/job.c: runs its arguments as a guest's job, but without a guest. */
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "guest/init/init.h"

/* These two replace libc's: here it must neither end every process nor outrank them. */
int kill(pid_t pid, int sig)
{
	(void)pid, (void)sig;
	return 0;
}

int sched_setscheduler(pid_t pid, int policy, const struct sched_param *param)
{
	(void)pid, (void)policy, (void)param;
	return 0;
}

void tell(const char *format, ...)
{
	char *text;

	FORMAT_ARGUMENTS(text, format);
	printf("%s;", text);
	free(text);
}

void stop(const char *format, ...)
{
	puts(format);
	exit(2);
}

void tell_log(void)
{
}

int main(int argc, char **argv)
{
	const struct words variables = split_words("WORD=given", " ");
	struct words command = {0};
	int orders[2];

	if (argc < 2 || pipe(orders) || dup2(orders[0], STDIN_FILENO) < 0)
		return 2;
	add_words(&command, (const char *const *)argv + 1);
	run_job(&command, &variables);
	return 0;
}
