/* Starting processes, timing them, and stopping on a signal. */
#ifndef RUN_PROCESS_H
#define RUN_PROCESS_H

#include <signal.h>
#include <stdbool.h>
#include <sys/types.h>

#define COMMAND(...) ((const char *const[]){__VA_ARGS__, NULL})

/* By the monotonic clock, less the time spent in pass_on_suspension. */
double seconds_now(void);

/* Keeps a file or a pipe from taking the place of a closed stream, which still fails. */
void hold_standard_streams(void);

/* Neither end outlives an exec. */
void open_pipe(int ends[2]);

/* False at the end of the input, or on an error. */
bool read_fully(int fd, void *buffer, size_t size);
bool write_fully(int fd, const void *buffer, size_t size);

/*
 * Starts a command that must not outlive us, in a group of its own, with these as
 * descriptors 0, 1 and 2.
 */
pid_t start_dependent(const char *const command[], const int streams[3]);

/* Its exit status, or STATUS_FAILED if it did not exit by itself. */
int wait_for(pid_t pid);

/* What it printed on standard output, and on error if `both`; *status as for wait_for. */
const char *output_of(const char *const command[], bool both, int *status);

/* Gives it the text as its input, and lets it print on descriptor `out`. */
int feed(const char *const command[], const char *text, size_t length, int out);

/* The first of SIGHUP, SIGINT, SIGPIPE and SIGTERM since catch_signals, or 0. */
extern volatile sig_atomic_t stop_signal;

void catch_signals(void);

/*
 * Ctrl-Z reaches only the terminal's process group. From now on it also calls this
 * function, in a signal handler: with true before we stop, and with false afterwards.
 */
void pass_on_suspension(void (*suspend)(bool stop));

/* Dies of the signal that was caught, if any, so that a calling loop stops too. */
void pass_on_signal(void);

#endif
