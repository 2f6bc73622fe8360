/* From two series of a metric's values to a verdict. */
#ifndef JUDGE_SERIES_H
#define JUDGE_SERIES_H

#include "judge/comparison.h"

/* Even a lone row shares the risk with so many, as "ab --check" looks that often. */
enum { FEWEST_TESTS = 10 };

/* A row's part of the chance of any false alarm, where so many are tested. */
double risk_among(double tests);

/* The question to ask of this metric. Its drift and spread are left to the caller. */
struct question question_for(const struct metric *metric, enum basis basis,
                             double threshold, double risk);

/* The series may be of any runs. An empty one gives VERDICT_MISSING. */
struct change judge_series(const struct results *results, struct series base,
                           struct series new, struct question asked);

/* The caller frees its observations. */
struct sample sample_of(const struct results *results, struct series series, bool paired);

#endif
