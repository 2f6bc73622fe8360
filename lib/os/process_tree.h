/*
 * The one way to pause and end what a process has started. The driver, a probe and a
 * timed command each use it on the tree below them.
 *
 * A tree is every descendant of this process, which must have called os_adopt_orphans.
 * Some systems cannot list those, so it is also a few process groups.
 */
#ifndef OS_PROCESS_TREE_H
#define OS_PROCESS_TREE_H

#include <stdbool.h>
#include <sys/types.h>

/* For a command to clean up in. Each process above it waits a little longer. */
enum { GRACE_MS = 2000, MORE_GRACE_MS = 500 };

/* The user points this to so many. One that is empty becomes 0: its number is free. */
enum { MOST_GROUPS = 8 };
extern pid_t *tree_groups;

/* Waits for those that have ended, and discards their status. */
bool has_running_children(void);
bool group_remains(pid_t *group);
bool signal_groups(int number); /* false if none remains */

/* SIGSTOP, or else SIGCONT. */
void pause_tree(bool pause);

/*
 * With a grace, first SIGTERM; then SIGKILL. False if a process outlasts that, as one
 * does that is stuck in the kernel.
 */
bool end_tree(unsigned grace_ms);

/* Does what SIGTSTP would have done without a handler. Safe in one. */
void suspend_self(void);

#endif
