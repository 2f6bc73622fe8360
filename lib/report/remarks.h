/* Failures, skips and notes: each text once, with the rows and sides that it concerns. */
#ifndef REPORT_REMARKS_H
#define REPORT_REMARKS_H

#include "results/results.h"

/* Whether its row has values in its configuration, so that a skip was of some rounds. */
bool has_values(const struct results *results, const struct remark *remark);

/*
 * Prints those that are chosen, by their index, with failures first:
 * "FAILED in new: p/a (2 times), p/b: timed out". Unless all is asked for, it is short.
 */
void print_remarks(const struct results *results, const bool *chosen, const char **heads,
                   bool all);

#endif
