/* Trying a command, in a probe with COMMAND_OPERAND: its preparation, and one run. */
#ifndef WORK_TRIES_H
#define WORK_TRIES_H

#include "probe.h"

#define TO_PIPE NULL /* as the output: a pipe, which is read and discarded */

/*
 * Runs a command with no input and its output in that file. Unless it succeeds, fails
 * with the last lines of its standard error.
 */
void try_command(char *const *command, const char *output);

/* The same for shell text. What it leaves running, such as a server, lasts the try. */
void run_preparation(const char *text);

/* For a probe's own tests. */
bool shell_succeeds(const char *text);

/* Whether an earlier round of this run has tried the command. */
bool is_warmed_up(void);

/* Ends whatever the try has left running. */
void end_try(void);

/* What to say with the figure if any try left something running; else NULL. */
const char *leftovers_note(void);

#endif
