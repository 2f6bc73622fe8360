/* The command line of "ab". A bad one ends the program. */
#ifndef RUN_AB_LINE_H
#define RUN_AB_LINE_H

#include "run/side.h"

/* All zeros for "run". */
struct ab_options {
	bool check;              /* run until decided, and exit with the verdict */
	bool commands;           /* the sides are shell commands */
	double threshold;        /* as a share; 0 for the default */
	struct words for_report; /* the options that "compare" takes too */
};

struct ab_line {
	struct ab_options options;
	struct words sides;    /* 2 to MAX_SIDES */
	struct words settings; /* KEY=value */
	const char *to_repeat; /* the options that change what is found, as typed */
};

struct ab_line read_ab_line(char **arguments);

/* A directory of probes, or KEY=value words and then a wrapper; or else a command. */
struct side read_side(const struct settings *shared, size_t index, const char *text,
                      bool is_command);

#endif
