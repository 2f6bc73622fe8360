/* Which line of lmbench's becomes which metric, as data. The manual gives the reasons. */
#ifndef RESULTS_LMBENCH_LINES_H
#define RESULTS_LMBENCH_LINES_H

#include "base/base.h"

/* All but the first are titles, which lines of numbers follow. */
enum shape {
	ONE_FIGURE, /* "TEXT: NUMBER UNIT" */
	BY_MB,      /* size in 10^6 bytes, figure */
	BY_PROCS,   /* processes, figure */
	BY_STRIDE,  /* a "stride=N line, then: size in 2^20 bytes, figure */
	BY_FILES    /* size, files, creations a second, deletions a second */
};

struct lmbench_line {
	/* Matches the line. "#" is a count, "@" a host, and "*" any text. Or NULL. */
	const char *text;
	const char *unit; /* as lmbench spells it */
	const char *name, *label;
	const char *section;
	/* Shell patterns for the names that every summary shows, or NULL. */
	const char *headline;
	enum shape shape;
	bool two_parties;
	/* Shell patterns for its heading in a summary, in small letters and run together.
	 */
	const char *heading;
};

extern const struct lmbench_line lmbench_lines[], lmbench_clock, lmbench_deletions;
extern const size_t lmbench_line_count;

/* A latency curve with no title to say in which order it loads. */
extern const struct lmbench_line lmbench_untitled_loads;

#endif
