/* Runs a probe behind the command prefix of one side of "osgauge ab". */
#include "base/wrapper.h"

#include "base/base.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/*
 * SIGKILL follows as soon as our child is gone. A wrapper that forks may die of
 * SIGTERM at once, so the shell stays a second, for the probe to clean up.
 */
static const char linger[] = "trap 'sleep 1' TERM\n", arguments[] = " \"$@\"";

struct outcome supervise_wrapped(char *const argv[])
{
	const char *wrapper = getenv("OSGAUGE_WRAPPER");
	size_t count = 0;

	if (!wrapper)
		return supervise(argv);
	while (argv[count])
		count++;

	const size_t size = sizeof linger + strlen(wrapper) + sizeof arguments;
	char *script = calloc(size, 1);
	char *const shell[] = {"/bin/sh", "-c", script, "sh"};
	char **command = calloc(COUNT(shell) + count + 1, sizeof *command);

	if (!script || !command) {
		perror("osgauge");
		exit(2);
	}
	append(script, size, "%s%s%s", linger, wrapper, arguments);
	for (size_t i = 0; i < COUNT(shell) + count; i++)
		command[i] = i < COUNT(shell) ? shell[i] : argv[i - COUNT(shell)];

	const struct outcome outcome = supervise(command);

	free((void *)command);
	free(script);
	return outcome;
}
