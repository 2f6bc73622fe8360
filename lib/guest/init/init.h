/* A guest's first process. It is root, has the machine to itself, and is for Linux. */
#ifndef GUEST_INIT_INIT_H
#define GUEST_INIT_INIT_H

#include "base/words.h"

/* system.c */

/* Mounts /proc, /dev and the like, and opens the serial port to the driver. */
void prepare_system(void);
void mount_scratch(const char *type);

/* Sends a line of guest/protocol.h. */
void tell(const char *format, ...) PRINTF_LIKE(1);

/* Tells why it cannot go on. */
_Noreturn void stop(const char *format, ...) PRINTF_LIKE(1);

/* From now on the kernel's messages are not printed, but wait for tell_log. */
void quieten_console(void);
void tell_log(void);

/* job.c */

void run_jobs_as_batch(void);

/* Returns once it has ended, with all that it started. */
void run_job(const struct words *command, const struct words *variables);

/* modprobe.c */

/* Loads a packed module after those that it needs. False with errno; true if absent. */
bool load_packed(const char *name, const char *options);

/* What errno means for a module. */
const char *module_error(void);

/* We are also the guest's insmod, modprobe and rmmod. Returns the exit status. */
int run_module_tool(const char *tool, char **arguments);

#endif
