/* A running QEMU: boots a side's kernel, and runs its jobs there. */
#ifndef GUEST_GUEST_H
#define GUEST_GUEST_H

#include "guest/job.h"
#include "guest/qemu.h"
#include "run/executor.h"

enum { CONSOLE_LINES = 12, LONGEST_LINE = 32 * 1024 + 100 };

struct line_reader {
	int fd; /* -1 once it has ended */
	size_t length;
	char text[LONGEST_LINE];
};

enum guest_phase { GUEST_OFF, GUEST_BOOTING, GUEST_WORKING, GUEST_RESTING };

/* Start from zeros and the first three. It must not move. */
struct guest {
	const char *name; /* for messages */
	struct machine machine;
	uint32_t patience; /* seconds of silence that are taken for a hang */

	enum executor_state state; /* once it is not working, the cause has been said */
	const char *release;       /* known once it has booted */
	struct words unknown_options;
	struct guest_job job;

	volatile enum guest_phase phase;
	volatile bool suspended;
	int pid, orders[2];
	struct line_reader init, console;
	double started, deadline;
	char last_lines[CONSOLE_LINES][100];
	size_t line_count;
	const char *cause; /* of the trouble, as far as the console shows it */
	bool died_in_job;
};

/* Begins a job, after a boot if need be, and does not wait. The paths are the guest's. */
void guest_send(struct guest *guest, const struct task *task, uint32_t patience);

/* Waits for the job's end, as an executor's `finish` does. Other guests go on meanwhile.
 */
struct answer guest_answer(struct guest *guest);

/* For Ctrl-Z, and then fg. Safe in a signal handler. */
void guest_suspend(struct guest *guest, bool stop);

void guest_stop(struct guest *guest);

#endif
