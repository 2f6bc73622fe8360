/* The command line of "ab". A bad one ends the program. */
#ifndef RUN_AB_LINE_H
#define RUN_AB_LINE_H

#include "run/verdicts.h"

struct ab_line {
	struct ab_options options;
	struct words sides;    /* 2 to MAX_SIDES */
	struct words settings; /* KEY=value; `at` is never NULL */
	const char *to_repeat; /* the options that change what is found, as typed */
};

struct ab_line read_ab_line(char **arguments);

/* A directory of probes, or KEY=value words and then a wrapper; or else a command. */
struct side read_side(const struct settings *shared, size_t index, const char *text,
                      bool is_command);

#endif
