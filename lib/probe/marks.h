/* A probe's end of plugin/mailbox.h. */
#ifndef PROBE_MARKS_H
#define PROBE_MARKS_H

#include "plugin/mailbox.h"

/* Shared by the supervisor and its copies, of which one at a time may use it. */
extern struct mailbox *mailbox;

/* Makes the mailbox if need be, and fails unless the plugin is there. */
void open_mailbox(void);

/* Returns the answer's number. */
uint64_t mark(enum mark what, uint64_t number);

/* Gives the plugin the kernel's symbols, unless it has those of these modules. */
void send_symbols(void);

#endif
