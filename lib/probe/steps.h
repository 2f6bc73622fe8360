/* The steps of a probe's life, in their order. main.c takes them. */
#ifndef PROBE_STEPS_H
#define PROBE_STEPS_H

#include "probe/figures.h"

/* command_line.c: reads it into the request, from left to right up to any --help. */
void read_command_line(const struct probe *probe, char **argv);
bool take_next_file(void); /* lmbench takes several FILEs: makes the next the operand */

void choose_lmbench_format(void); /* unless another was asked for */

/* help.c */
void print_help(void);

/* lmbench.c: what --lmbench adds to the request, before and after the probe's hook. */
void lmbench_set_defaults(void);
void lmbench_choose_cases(void);

/* expand.c: the cases' default points, overridden by what was typed. */
struct points requested_points(void);

/* budget.c: how much memory and disk a point may use. */
uint64_t shrink_to_budgets(const struct probe_param *param, uint64_t size,
                           uint64_t copies);
void skip_at_scratch_limit(int error); /* if a scratch file's errno comes from a limit */

/* plan.c: the jobs for the driver. */
void print_plan(struct points points);

/* supervise.c: measures and prints each point. Returns the exit status. */
int measure_points(struct points points);

/* copy.c: in a fresh process, sets the case up as that copy, or as all in threads. */
_Noreturn void run_copies(int copy);

/* timing.c: measures it, into own_result. */
void time_case(const struct probe_case *which);

/* why.c: the profile of --why, from a few passes. */
void why_begin_pass(void); /* copies that are started before this are not sampled */
void why_collect(void);    /* often enough that no sample is lost */
bool why_end_pass(const struct result *result); /* NULL if it failed; true for another */
int print_why(const struct point *point);       /* returns 0 or an exit status */

/* output.c: as readable lines, as --tsv, or as lines of a results file. */
void print_result(const struct point *measured, const struct result *outcome);
/* A line of that kind in a results file, such as "skip"; otherwise a message. */
void print_remark(const char *kind, const char *name, const char *text);
void flush_output(void); /* or fails */

/* lmbench.c: as lmbench would. False if it has no line for the case. */
bool lmbench_print(const struct point *measured, const struct result *outcome);

#endif
