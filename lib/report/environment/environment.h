/* What the env lines say about how far figures can be trusted. */
#ifndef REPORT_ENVIRONMENT_ENVIRONMENT_H
#define REPORT_ENVIRONMENT_ENVIRONMENT_H

#include "base/words.h"
#include "results/results.h"

/* "mitigations on, preempt full, THP madvise", as far as the run tells. */
const char *tuning_text(const struct run *run);

/* Lines on what distorts any of its runs, worst first. Past the most, one names the rest.
 */
struct words warnings_of(const struct results *results, uint32_t config, size_t most);

/* Of the named metric's probe; NULL if the run names no probes, as in a table. */
const char *probe_version(const struct run *run, const char *metric);

/* Whether the row's values in the two come from several versions of its probe. */
bool probe_changed(const struct results *results, uint32_t metric, uint32_t base,
                   uint32_t next);

/* Names such probes in a loud line, if the patterns (NULL for all) select any. */
void print_changed_probes(const struct results *results, uint32_t base, uint32_t next,
                          const char *only);

/* differences.c: what else differs between two configurations, likeliest cause first. */
struct differences {
	struct difference *at; /* the caller frees it */
	size_t count;
	size_t options;             /* how many are of the kernel's configuration */
	bool all_options;           /* both sides recorded the whole of it */
	struct words unrecorded[2]; /* what only the other side tells */
};

struct differences find_differences(const struct results *results, uint32_t base,
                                    uint32_t next);

/* A loud line each for other hardware, another QEMU, another build or another suite. */
void add_mismatches(struct words *lines, const struct differences *differences);

/*
 * Under a heading that ends in `where`, a line for each of so many causes; with SIZE_MAX,
 * a line for each difference. Silent if there is nothing to say.
 */
void print_differences(const struct differences *differences, const char *where,
                       size_t most_causes);

#endif
