/* Running programs on the sides, through their executors. */
#ifndef RUN_EXECUTE_H
#define RUN_EXECUTE_H

#include "run/side.h"

/* From now on, their executors follow Ctrl-Z, and are closed when the program ends. */
void open_sides(struct side *sides, size_t count);
void close_sides(void);

/* Begins a command in the side's wrapper, with its settings. */
void start_on(const struct side *side, const char *const command[]);
struct answer finish_on(const struct side *side);
struct answer run_on(const struct side *side, const char *const command[]);

/* As run_on, before the run has begun: having no answer ends the program. */
struct answer ask(const struct side *side, const char *const command[]);

/* Whether what is under test broke a later side, and nothing else went wrong. */
bool is_new_side_broken(void);

#endif
