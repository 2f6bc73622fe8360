/* The verdict on one metric, with what the machine beneath it could explain. */
#ifndef JUDGE_ROW_H
#define JUDGE_ROW_H

#include "judge/comparison.h"

/* So many tests share the risk of a false alarm. */
struct change judge_row(const struct results *results,
                        const struct comparison *comparison, uint32_t metric,
                        double tests);

#endif
