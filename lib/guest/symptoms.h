/* What a kernel's messages, and QEMU's, say of what went wrong. */
#ifndef GUEST_SYMPTOMS_H
#define GUEST_SYMPTOMS_H

#include <stdbool.h>

#define NO_CONSOLE                                                                       \
	"it printed nothing, so it may lack a serial console "                           \
	"(CONFIG_SERIAL_8250_CONSOLE; on arm64 CONFIG_SERIAL_AMBA_PL011_CONSOLE)"

/* Why a guest stopped, if this line of the console says; or NULL. */
const char *cause_in(const char *line);

/* The WARNING, BUG or the like that a line of the kernel's log begins; or NULL. */
const char *complaint_in(const char *line);

/* Registers and doubtful stack frames, which would crowd out the lines that explain. */
bool is_backtrace(const char *line);

/* Whether an option that the kernel passed on to init is in BOOT, and had no effect. */
bool is_unknown_option(const char *option, const char *boot);

#endif
