/*
 * The process that runs this machine's tasks, one at a time. It owns each one's
 * processes, deadline and output, and ends them even if the driver is killed.
 */
#ifndef RUN_SUPERVISOR_H
#define RUN_SUPERVISOR_H

#include <stdint.h>

#include "os/process_tree.h"

/* It is followed by its strings, each with its NUL: the variables, then the command. */
struct task_header {
	uint32_t timeout; /* seconds without progress */
	uint32_t wrapped; /* so its errors may be another program's than a probe's */
	uint32_t variables, bytes;
};

/* Answers each task with a struct outcome and the output, until it is ordered to end. */
_Noreturn void serve_tasks(const struct supervisor *supervisor, int tasks, int answers);

#endif
