/* Failures, skips and notes: each text once, with the rows and sides that it concerns. */
#ifndef REPORT_REMARKS_H
#define REPORT_REMARKS_H

#include "base/words.h"
#include "results/results.h"

/*
 * The remarks as lines, failures first: "FAILED in new: p/a (2 times), p/b: timed out".
 * A line names at most so many rows. Frees the remarks.
 */
struct words word_remarks(const struct results *results, struct remark *remarks,
                          size_t count, bool numbered, size_t most_names);

#endif
