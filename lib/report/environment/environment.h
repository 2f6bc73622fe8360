/* What the env lines say about how far figures can be trusted. See README. */
#ifndef REPORT_ENVIRONMENT_ENVIRONMENT_H
#define REPORT_ENVIRONMENT_ENVIRONMENT_H

#include "results/results.h"

enum { SUMMARY_WARNINGS = 3, ALL_WARNINGS = 100, TUNING_SIZE = 120 };

/* "mitigations on, preempt full, THP madvise", as far as the run tells. */
const char *tuning_text(const struct run *run);

/*
 * Prints what distorts any of a configuration's runs, worst first. Those past
 * the first `most` are only named. Returns how many there are.
 */
unsigned print_warnings(const struct results *results, uint32_t config,
                        const char *indent, unsigned most);

/* The same in few words: "debug kernel (KASAN), stolen time (9%)"; or "". */
const char *warnings_text(const struct results *results, uint32_t config);

/* Whether another osgauge run was measuring at the same time. */
bool was_overlapped(const struct run *run);

/* The mean share of CPU time that the host took during the runs; 0 if it is slight. */
double stolen_share(const struct results *results, uint32_t config);

/* Of the named metric's probe; NULL if the run names no probes, as in a table. */
const char *probe_version(const struct run *run, const char *metric);

/* Whether the row's values in the two come from several versions of its probe. */
bool probe_changed(const struct results *results, uint32_t metric, uint32_t base,
                   uint32_t next);

/* Names such probes in a loud line, if the patterns (NULL for all) select any. */
void print_changed_probes(const struct results *results, uint32_t base, uint32_t next,
                          const char *only);

#endif
