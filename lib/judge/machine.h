/* How far the machine itself differed between two sides, as the controls show it. */
#ifndef JUDGE_MACHINE_H
#define JUDGE_MACHINE_H

#include "judge/comparison.h"

/* Reads the machine. The comparison has no rows yet. */
struct comparison begin_comparison(const struct results *results, struct run_set base,
                                   struct run_set new, double threshold);

/* As a logarithm: how much of a row's change the placing of its CPUs could explain. */
double placing_drift(const struct results *results, const struct comparison *comparison,
                     const struct series sides[2]);

/* Whether both say what this is, and disagree. */
bool env_differs(const struct results *results, const struct comparison *comparison,
                 const char *key);

#endif
