/* What the env lines say about how far figures can be trusted. */
#ifndef REPORT_ENVIRONMENT_ENVIRONMENT_H
#define REPORT_ENVIRONMENT_ENVIRONMENT_H

#include "base/words.h"
#include "results/results.h"

/* facts.c: what is known about each key. A boot option goes by "cmdline.NAME". */
struct cause {
	const char *patterns; /* shell patterns on keys, parted by blanks */
	const char *why;
	const char *alarm; /* if it makes two sides unfit to be compared */
	bool distorts;     /* a kernel option that production kernels leave off */
};

/* Every key has a cause, and a lower address is a likelier one. */
const struct cause *cause_of(const char *key);

/* The fact, if it matches one of the patterns; else NULL. */
const char *env_matching(const struct run *run, const char *key, const char *patterns);

/* The last of a fact's words that matches, since later options override; or NULL. */
const char *last_word(const struct run *run, const char *key, const char *patterns);

/* tuning.c: "mitigations on, preempt full, THP madvise", as far as the run tells. */
const char *tuning_text(const struct run *run);

/* warnings.c: what distorts its runs, worst first; past the most, by name alone. */
struct words warnings_of(const struct results *results, uint32_t config, size_t most);

/* show.c: prints what tools/env printed, for a reader. */
void show_environment(const char *facts);

/* versions.c: of the named metric's probe; NULL if the run names no probes. */
const char *probe_version(const struct run *run, const char *metric);

/* Whether this configuration and the first have several versions of the row's probe. */
bool probe_changed(const struct results *results, uint32_t config, uint32_t metric);

/* A loud line that names such probes, if the patterns (NULL for all) select any. */
struct words changed_probes(const struct results *results, uint32_t config,
                            const char *only);

/* differences.c: what else differs between this configuration and the first. */
struct differences {
	struct words alarms; /* other hardware, another QEMU, build or suite */
	struct words lines;  /* by cause, likeliest first, under their heading */
};

/* The heading ends in `where`. With SIZE_MAX causes, each difference has a line. */
struct differences find_differences(const struct results *results, uint32_t config,
                                    const char *where, size_t most_causes);

#endif
