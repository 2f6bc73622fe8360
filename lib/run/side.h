/* A side is one way to run the probes. "run" has one, and "ab" two. */
#ifndef RUN_SIDE_H
#define RUN_SIDE_H

#include "run/executor.h"
#include "run/probes.h"

enum { MAX_SIDES = 2 };

struct side {
	struct settings settings;
	const char *name;    /* "A" or "B"; NULL for a lone side */
	const char *wrapper; /* shell text to put before a probe, or "" */
	struct executor *executor;
	const char *description; /* the side as typed, less what could name a user */
	const char
	    *in_full; /* with its paths, to take a label from; "" if it has LABEL */
	const char *command; /* what it times in "ab --commands", or NULL */
	struct probes probes;
};

/* The OSGAUGE_ variables in which its probes get its settings and commands. */
struct words side_variables(const struct side *side);

struct side lone_side(const struct settings *settings);

/* Reads and checks the two arguments of "ab". */
void read_sides(struct side sides[MAX_SIDES], const struct settings *shared,
                char *const texts[MAX_SIDES], bool are_commands);

#endif
