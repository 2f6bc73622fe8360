/* From two series of a metric's values to a verdict. */
#ifndef JUDGE_SERIES_H
#define JUDGE_SERIES_H

#include "judge/comparison.h"

/* The question to ask of this metric. Its drift and spread are left to the caller. */
struct question question_for(const struct metric *metric, enum basis basis,
                             double threshold, double risk);

/* The series may be of any runs. An empty one gives VERDICT_MISSING. */
struct change judge_series(const struct results *results, struct series base,
                           struct series new, struct question asked);

/* The caller frees its observations. */
struct sample sample_of(const struct results *results, struct series series, bool paired);

#endif
