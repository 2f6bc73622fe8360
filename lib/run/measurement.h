/* A run under way, and the parts that measure.c puts together. */
#ifndef RUN_MEASUREMENT_H
#define RUN_MEASUREMENT_H

#include "run/ab_line.h"
#include "run/plan.h"
#include "run/record.h"

struct measurement {
	struct record records[MAX_SIDES];
	size_t sides;
	const struct settings *settings; /* the first side's, for those that all share */
	struct ab_options options;
	struct plan plan;
	struct pace *pace;
	bool until_decided; /* jobs with an unclear row get more rounds */
	uint64_t seed; /* different in each run: its id, and the order of its sides */
};

/*
 * header.c: the first lines of a side's results, with its settings, its machine and its
 * plan. Ends the program if it cannot.
 */
const char *make_header(const struct measurement *run, const struct side *side,
                        const char *command);
uint64_t random_seed(void);

/* files.c: creates each side's. Returns the name for the summary, or NULL with OUT=-. */
const char *create_files(struct record *records, size_t count);

/* loop.c: false if it had to stop early. */
bool run_loop(struct measurement *run);

/* verdicts.c: the cases that are worse or better on some side than on the first. */
struct words changed_cases(const struct measurement *run);

/* The controls and the jobs with an unclear row; none if more rounds cannot matter. */
struct jobs undecided_jobs(const struct measurement *run);

/*
 * why.c: profiles a lone side's headlines, or all that ONLY chose, and several sides'
 * changed rows. False if it was stopped.
 */
bool take_profiles(struct measurement *run);

#endif
