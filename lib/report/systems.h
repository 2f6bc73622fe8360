/* What a report says of each configuration: its name, its runs and where they ran. */
#ifndef REPORT_SYSTEMS_H
#define REPORT_SYSTEMS_H

#include "base/words.h"
#include "results/results.h"

/* What a table calls a configuration: its label, or "[2]". */
const char *config_head(const struct results *results, uint32_t config, bool numbered);

/* Whether all labels are ASCII and at most so long. */
bool labels_fit(const struct results *results, size_t widest);

/* "1 run of 11 rounds (quick), 2026-12-25" */
const char *runs_text(const struct results *results, uint32_t config);

/* Sets of facts, with a bit for each: those that all share, and those of these env keys.
 */
unsigned shared_facts(const struct results *results);
unsigned facts_named(const char *keys);

/* Of one topic, such as "machine" or "build", or with NULL of all. */
const char *facts_text(const struct results *results, uint32_t config, unsigned wanted,
                       const char *topic);

/* A line for each topic. */
void print_facts(const struct results *results, uint32_t config, unsigned wanted);

/* What is amiss with its runs, as lines such as "PARTIAL: the run did not finish". */
struct words caveats_of(const struct results *results, uint32_t config,
                        size_t most_warnings);

/* header.c: the top of a summary. */
struct header_style {
	bool numbered;  /* tables call the configurations [1], [2] and so on */
	bool ends_only; /* of a long series: the first, the last, and those with a note */
	bool details;   /* more than the headlines is shown */
	bool whole_spans; /* no row is shown that could be from undisturbed moments */
};

void print_header(const struct results *results, struct header_style style);

#endif
