/* How far the machine itself differed between two sides, as the controls show it. */
#ifndef JUDGE_MACHINE_H
#define JUDGE_MACHINE_H

#include "judge/comparison.h"

/* The kernel feels a busy neighbour up to this many times as much as the controls. */
#define DRIFT_GAIN 3.0

/* Needs the comparison's sides, its threshold, and whether it is paired. */
struct machine_state read_machine(const struct results *results,
                                  const struct comparison *comparison);

/* As a logarithm: how much of a row's change the placing of its CPUs could explain. */
double placing_drift(const struct results *results, const struct comparison *comparison,
                     struct series base, struct series new);

/* A clock that only wanders comes back, so the two sides' speeds overlap. */
bool has_clock_changed(const struct config *base, const struct config *new,
                       double threshold);

/* Whether both say what this is, and disagree. */
bool env_differs(const struct results *results, const struct comparison *comparison,
                 const char *key);

#endif
