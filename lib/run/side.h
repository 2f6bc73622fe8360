/* A side is settings, and a way to run the probes. "run" has one, and "ab" several. */
#ifndef RUN_SIDE_H
#define RUN_SIDE_H

#include "run/executor.h"
#include "run/probes.h"

enum { MAX_SIDES = 8 };

struct side {
	struct settings settings;
	const char *name;       /* "A", "B" and so on; NULL for a lone side */
	const char *wrapper;    /* shell text to put before a probe, or "" */
	const char *command;    /* what it times in "ab --commands", or NULL */
	struct words variables; /* see probe_variables */
	struct probes probes;
	struct executor *executor;
};

/* Checks its settings, and finds its probes. Bad settings end the program. */
struct side checked_side(struct side side);

/* Returns in a supervisor, whose job is all that their executors start. */
void open_sides(const struct side *all, size_t count);

/* Begins a command in the side's wrapper, with its settings. */
void start_on(const struct side *side, const char *const command[]);

/* Before the run has begun, when no answer ends the program. ask also starts it. */
struct answer need_answer(const struct side *side);
struct answer ask(const struct side *side, const char *const command[]);

/* Whether what is under test broke a later side, and nothing else went wrong. */
bool is_new_side_broken(void);

/* wrapper.c: refuses one that does not run a probe properly; mends a lost environment. */
void check_wrapper(struct side *side);

/* native.c: the executor that runs programs on this machine. */
struct executor *native_executor(void);

/* naming.c: how sides and their run are named in results, by base/public.h's rules. */

/* The side as it was typed, less LABEL and NOTE; "" if that leaves nothing. */
const char *side_text(const struct side *side);

/* Gives each a LABEL that no other has. A lone side's executor must have run a task. */
void label_sides(struct side *sides, size_t count);

/* For the shell. `options` are those of ab, each after a blank. */
const char *command_to_repeat(const struct settings *shared, const struct side *sides,
                              size_t count, const char *options);

#endif
