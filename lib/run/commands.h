/* "ab --commands": each side times its own command, as the one row lat_cmd/ab. */
#ifndef RUN_COMMANDS_H
#define RUN_COMMANDS_H

#include "run/plan.h"

/* Makes the settings choose that row, whatever CONFIG would. */
void choose_command_row(struct settings *settings);

/*
 * Runs each, to warm up and to put their time in the plan. A failure ends the program,
 * except that of a later side in a --check: it is a result, and goes in the plan.
 */
void try_commands(const struct side *sides, size_t count, struct plan *plan,
                  bool is_check);

#endif
