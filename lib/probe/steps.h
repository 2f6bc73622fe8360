/* The steps of a probe's life, in their order. main.c takes them. */
#ifndef PROBE_STEPS_H
#define PROBE_STEPS_H

#include "probe/figures.h"

/* help.c */
void print_help(void);

/* lmbench.c: what --lmbench adds to the request, before and after the probe's hook. */
void lmbench_set_defaults(void);
void lmbench_choose_cases(void);

/* expand.c: the cases' default points, overridden by what was typed. */
struct points requested_points(void);

/* plan.c: the jobs for the driver. */
void print_plan(struct points points);

/* supervise.c: measures and prints each point. Returns the exit status. */
int measure_points(struct points points);

/* copy.c: in a fresh process, sets the case up as that copy, or as all in threads. */
_Noreturn void run_copies(int copy);

/* timing.c: measures it, into own_result. */
void time_case(const struct probe_case *which);

/* output.c: as readable lines, as --tsv, or as lines of a results file. */
void print_result(const struct point *point, const struct result *result);
void print_failure(const struct point *point, int status, const char *reason);
void flush_output(void); /* or fails */

/* lmbench.c: as lmbench would. False if it has no line for the case. */
bool lmbench_print(const struct point *measured, const struct result *outcome);

#endif
