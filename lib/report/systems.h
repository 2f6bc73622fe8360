/* What a report says of each configuration: its name, its runs and where they ran. */
#ifndef REPORT_SYSTEMS_H
#define REPORT_SYSTEMS_H

#include "base/words.h"
#include "results/results.h"

/*
 * What tables call the configurations: their labels, if all are ASCII, at most so long
 * and without these characters; or else "[1]", "[2]" and so on.
 */
const char **heads_of(const struct results *results, size_t widest, const char *banned);

/* " in old, new"; or "", if those are the heads of all the configurations. */
const char *in_sides(const struct results *results, const struct words *heads,
                     size_t most);

/* "1 run of 11 rounds (quick), 2026-12-25" */
const char *runs_text(const struct results *results, uint32_t config);

/* Sets with a bit for each fact: those that all configurations share, and the others. */
struct fact_sets {
	unsigned shared, own;
};

/* The facts of these env keys are in neither set. */
struct fact_sets sort_facts(const struct results *results, const char *left_out);

/* Of the topics that match the patterns, such as "machine" or "*". */
const char *facts_text(const struct results *results, uint32_t config, unsigned wanted,
                       const char *topics);

/* A line for each topic. */
void print_facts(const struct results *results, uint32_t config, unsigned wanted);

/* What is amiss with its runs, as lines such as "PARTIAL: the run did not finish". */
struct words caveats_of(const struct results *results, uint32_t config,
                        size_t most_warnings);

#endif
