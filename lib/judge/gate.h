/* A comparison as an exit status, by the rules of git bisect run. */
#ifndef JUDGE_GATE_H
#define JUDGE_GATE_H

#include "judge/comparison.h"

enum { CHECK_GOOD = 0, CHECK_BAD = 1, CHECK_SKIP = 125, CHECK_ERROR = 128 };

/* Unclear or untested, yet worse by the threshold. */
bool is_suspect(const struct results *results, const struct comparison *comparison,
                const struct change *row);

/* The base has it, and the new side neither measured it nor failed at it. */
bool is_lost(const struct results *results, const struct change *row);

/* named: the rows were chosen by --only, so each must be decided. */
int check_status(const struct results *results, const struct comparison *comparison,
                 bool named);

#endif
