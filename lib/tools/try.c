/*
 * Usage: try TIMEOUT PROGRAM [ARGUMENT...]
 * Runs a program as a probe would be run, and prints its output. If it fails,
 * a line before that says how.
 */
#include "base/wrapper.h"

#include <stdio.h>

int main(int argc, char **argv)
{
	if (argc < 3) {
		fputs("usage: try TIMEOUT PROGRAM [ARGUMENT...]\n", stderr);
		return 2;
	}
	supervise_init(argv[1], NULL);
	const struct outcome outcome = supervise_wrapped(argv + 2);

	if (outcome.status)
		puts(outcome.reason);
	fputs(outcome.output, stdout);
	return fflush(stdout) || outcome.status;
}
