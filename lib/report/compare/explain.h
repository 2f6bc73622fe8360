/* The lines under a changed row: by how much, in which functions, with which counters. */
#ifndef REPORT_COMPARE_EXPLAIN_H
#define REPORT_COMPARE_EXPLAIN_H

#include "judge/comparison.h"

/* True if it used profiles. */
bool explain_row(const struct results *results, const struct comparison *comparison,
                 const struct change *row, void (*print)(const char *line));

#endif
