/* A whole run, from its plan to its report, and the parts that measure.c puts together.
 */
#ifndef RUN_MEASUREMENT_H
#define RUN_MEASUREMENT_H

#include "judge/gate.h"
#include "run/ab_line.h"
#include "run/plan.h"
#include "run/record.h"
#include "run/schedule.h"

/* measure.c: returns the exit status. `command` is the one that repeats the run. */
int measure(struct side *sides, size_t count, const struct ab_options *options,
            const char *command);

struct measurement {
	struct record records[MAX_SIDES];
	size_t sides;
	const struct settings *settings; /* the first side's, for those that all share */
	struct ab_options options;
	uint64_t
	    seed; /* different in each run: its id, and the order of jobs and sides */
	struct plan plan;
	struct schedule schedule; /* by the plan's jobs */
	uint32_t last_round; /* up to this, jobs with an unclear row get more; or 0 */
	uint32_t limit;      /* the seconds for that in a --check, or 0 */
	uint32_t round, highest_round;
};

/* rounds.c: sets the schedule and its limits. */
void allot_rounds(struct measurement *run);

/* header.c: prints a side's first lines: its settings, its machine and its plan. */
void write_header(const struct measurement *run, const struct side *side,
                  const char *command, FILE *out);
uint64_t random_seed(void);

/* files.c: creates each side's. Returns the name for the summary, or NULL with OUT=-. */
const char *create_files(struct record *records, size_t count);
bool save_summary(const char *path, const char *text); /* says why not */

/* loop.c: false if it had to stop early. */
bool run_loop(struct measurement *run);

/* verdicts.c: what the comparisons of each side with the first come to so far. */
struct findings {
	struct words changed, open; /* cases */
	bool bad;
};

struct findings find_verdicts(const struct measurement *run);

/*
 * why.c: profiles a lone side's headlines, or all that ONLY chose, and several sides'
 * changed rows. False if it was stopped.
 */
bool take_profiles(struct measurement *run);

#endif
