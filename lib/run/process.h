/* Starting programs, and waiting for them. */
#ifndef RUN_PROCESS_H
#define RUN_PROCESS_H

#include "base/words.h"
#include "os/supervisor.h"

#define COMMAND(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Neither end outlives an exec. */
void open_pipe(int ends[2]);

bool write_fully(int fd, const void *buffer, size_t size);

/* In a new process: runs the command, with these as descriptors 0, 1 and 2. */
_Noreturn void become(const char *const command[], const char *const variables[],
                      const int streams[3]);

/* Starts a command that must not outlive us, in a group of its own. */
pid_t start_dependent(const char *const command[], const char *const variables[],
                      const int streams[3]);

/* Gives its exit status, or minus the signal that ended it. Orphans are reaped too. */
bool has_ended(pid_t child, int *status);

enum { CAPTURED = -1 };

/*
 * Gives it the text as its input and these descriptors to print on, and returns what was
 * CAPTURED, which is only read once it has taken the text. The status is STATUS_FAILED
 * if it did not exit by itself.
 */
const char *feed(const char *const command[], const char *text, size_t length, int out,
                 int err, int *status);

/* What it printed on standard output, and on error if `both`. */
const char *output_of(const char *const command[], bool both, int *status);

/* neighbours.c: from now on, other runs can see this one. */
void announce_run(void);

/* After that: looks again, and says so the first time that there is another. */
bool has_had_neighbour(void);

#endif
