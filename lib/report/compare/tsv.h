/* A comparison as the rows of compare --tsv. */
#ifndef REPORT_COMPARE_TSV_H
#define REPORT_COMPARE_TSV_H

#include "judge/compare.h"

/* Every change, and then any new failure that has no row. only may be NULL. */
void print_changes(const struct results *results, const struct comparison *comparison,
                   const char *only);

#endif
