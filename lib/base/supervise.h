/* Runs a probe that may crash or hang, for the driver's tools. */
#ifndef BASE_SUPERVISE_H
#define BASE_SUPERVISE_H

#include <stdbool.h>
#include <stddef.h>

enum {
	SUPERVISE_TICK_MS = 100,
	SUPERVISE_MAX_OUTPUT = 4 << 20,
	SUPERVISE_NOT_POSSIBLE = 77, /* a probe's exit status */
};

struct outcome {
	char *output;     /* whole lines only; valid until the next run */
	int status;       /* the exit status, or -1 if it did not exit by itself */
	bool interrupted; /* we were told to stop, or our parent died */
	char reason[400]; /* how it ended, with its last complaint */
};

/*
 * Call once. Leaves the parent's process group, so that this process can clean
 * up even after that group gets SIGKILL. The tick, if any, is called while
 * waiting. Exits with status 2 if the timeout is not a number of seconds.
 */
void supervise_init(const char *timeout, void (*tick)(void));

/* Ends the program if it stays silent too long, and its process group in any case. */
struct outcome supervise(char *const argv[]);

#endif
