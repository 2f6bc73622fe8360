/* Starting the driver's helpers, and the clock of a run. */
#ifndef RUN_PROCESS_H
#define RUN_PROCESS_H

#include <stddef.h>

#include "os/supervisor.h"

#define COMMAND(...) ((const char *const[]){__VA_ARGS__, NULL})

/* By the monotonic clock, less the time for which it was stopped. */
double seconds_now(void);
void stop_clock(bool stop);

/* Neither end outlives an exec. */
void open_pipe(int ends[2]);

bool write_fully(int fd, const void *buffer, size_t size);

/*
 * Starts a command that must not outlive us, in a group of its own, with these as
 * descriptors 0, 1 and 2.
 */
pid_t start_dependent(const char *const command[], const int streams[3]);

/*
 * What it printed on standard output, and on error if `both`. The status is STATUS_FAILED
 * if it did not exit by itself.
 */
const char *output_of(const char *const command[], bool both, int *status);

/* Gives it the text as its input, and lets it print on descriptor `out`. */
int feed(const char *const command[], const char *text, size_t length, int out);

#endif
