/*
 * How a probe in a guest talks to the plugin. It fills in a page of its own memory and
 * calls the page's first byte, which only returns. The plugin sees that instruction run,
 * and reads and answers in the same page.
 */
#ifndef PLUGIN_MAILBOX_H
#define PLUGIN_MAILBOX_H

#include <stdint.h>

#define MAILBOX_MAGIC "osgauge count 1"

enum { GUEST_PAGE = 4096, MOST_PASSES = 3 };

/* All that the guest's CPUs run goes to one window at a time. */
enum window {
	UNCOUNTED,
	/* Each of these three is followed by one for each further pass. */
	WORK,
	REST_BEFORE = WORK + MOST_PASSES,
	REST_AFTER = REST_BEFORE + MOST_PASSES,
	/* Memory accesses, of the first copy and then of the second. */
	TRACE = REST_AFTER + MOST_PASSES,
	WINDOWS = TRACE + 2,
};

enum mark {
	ANSWERED,
	NEW_SYMBOLS, /* number is a sum of the modules; it becomes 0 if that is known */
	SYMBOLS,     /* text is the next part of /proc/kallsyms */
	CLEAR,       /* forgets all windows */
	SWITCH,      /* number is the window from now on */
	NEXT_OPERATION, /* of the copy that is being traced */
	REPORT,         /* text is the row's name; the answer is totals, over units */
};

struct totals {
	double instructions, locked, address_space_switches;
	double line_moves; /* below 0 unless two copies were traced in full */
};

struct mailbox {
	uint32_t return_instruction;
	char magic[sizeof MAILBOX_MAGIC];
	uint32_t mark;
	uint64_t number;
	uint64_t operations; /* in all the passes */
	double units;        /* that those came to */
	struct totals totals;
	char text[4000];
};

_Static_assert(sizeof(struct mailbox) <= GUEST_PAGE, "the plugin sees only one page");

#endif
