/* A side is settings, and a way to run the probes. "run" has one, and "ab" several. */
#ifndef RUN_SIDE_H
#define RUN_SIDE_H

#include "run/executor.h"
#include "run/probes.h"

enum { MAX_SIDES = 8 };

struct side {
	struct settings settings;
	const char *name;    /* "A", "B" and so on; NULL for a lone side */
	const char *wrapper; /* shell text to put before a probe, or "" */
	const char *command; /* what it times in "ab --commands", or NULL */
	/* The settings that are its own, in the order in which they were typed. */
	enum key own_keys[KEY_COUNT];
	size_t own_key_count;
	struct probes probes;
	struct executor *executor;
};

/* Both check its settings. Bad ones end the program. */
struct side lone_side(const struct settings *settings);
struct side read_side(const struct settings *shared, size_t index, const char *text,
                      bool is_command);

/* The OSGAUGE_ variables in which its probes get its settings and commands. */
struct words side_variables(const struct side *side);

#endif
