/*
 * Usage: hold_scratch ROOT | COMMAND
 * Gives a script a scratch directory that is cleaned up like a probe's: prints
 * its path, and removes it when the pipe has no reader left.
 */
#include "probe/scratch.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
	char path[4096] = "";
	sigset_t all;

	if (argc != 2) {
		fputs("usage: hold_scratch ROOT | COMMAND\n", stderr);
		return 2;
	}
	sigfillset(&all);
	sigprocmask(SIG_SETMASK, &all, NULL);
	scratch_remove_abandoned(argv[1]);
	if (scratch_make(argv[1], path, sizeof path) < 0) {
		fprintf(stderr, "osgauge: cannot make a directory in %s: %s\n", argv[1],
		        strerror(errno));
		return 1;
	}
	/* This fills the pipe, then sleeps until writing fails. */
	while (puts(path) != EOF)
		;
	scratch_remove(path);
	return 0;
}
