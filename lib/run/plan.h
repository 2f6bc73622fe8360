/* What "run" and "ab" measure, and so what "list" shows. */
#ifndef RUN_PLAN_H
#define RUN_PLAN_H

#include "run/side.h"

struct plan {
	/* The first side's. Another that lacks one of their names has an excuse. */
	struct jobs jobs;
	/* For each side, skip and fail lines for what it cannot run. */
	struct words excuses[MAX_SIDES];
	struct words lacking[MAX_SIDES]; /* names */
};

/* With `for_check`, it has only the jobs that --check judges. */
struct plan make_plan(struct side *sides, size_t count, bool for_check);

/* list.c: prints it, and the excuses on standard error. Returns the exit status. */
int list_plan(struct side *side);

/* commands.c: makes the settings choose the row of --commands, whatever CONFIG would. */
void choose_command_row(struct settings *settings);

/* Says a line for each PREPARE_ setting that has no command. */
void warn_of_unused_preparations(const struct side *side);

/*
 * Runs each, to warm up and to put their time in the plan. A failure ends the program,
 * except that of a later side in a --check: it is a result, and goes in the plan.
 */
void try_commands(const struct side *sides, size_t count, struct plan *plan,
                  bool is_check);

#endif
