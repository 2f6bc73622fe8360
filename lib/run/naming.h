/* How sides and their run are named in results, by base/public.h's rules. */
#ifndef RUN_NAMING_H
#define RUN_NAMING_H

#include "run/side.h"

/* The side as it was typed, less LABEL and NOTE; "" if that leaves nothing. */
const char *side_text(const struct side *side);

/* Gives each a LABEL that no other has. A lone side's executor must have run a task. */
void label_sides(struct side *sides, size_t count);

/* For the shell. `options` are those of ab, each after a blank. */
const char *command_to_repeat(const struct settings *shared, const struct side *sides,
                              size_t count, const char *options);

#endif
