/* A whole run, from its plan to its report, and the parts that measure.c puts together.
 */
#ifndef RUN_MEASUREMENT_H
#define RUN_MEASUREMENT_H

#include "judge/gate.h"
#include "run/plan.h"
#include "run/schedule.h"

/* ab_line.c: the command line of "ab". A bad one ends the program. */

/* All zeros for "run". */
struct ab_options {
	bool check;              /* run until decided, and exit with the verdict */
	bool commands;           /* the sides are shell commands */
	double threshold;        /* as a share; 0 for the default */
	struct words for_report; /* the options that "compare" takes too */
};

struct ab_line {
	struct ab_options options;
	struct words sides;    /* 2 to MAX_SIDES */
	struct words settings; /* KEY=value */
	const char *to_repeat; /* the options that change what is found, as typed */
};

struct ab_line read_ab_line(char **arguments);

/* A directory of probes, or KEY=value words and then a wrapper; or else a command. */
struct side read_side(const struct settings *shared, size_t index, const char *text,
                      bool is_command);

/* record.c: runs one side's jobs, checks their lines and writes them down. */

struct record {
	const struct side *side;
	FILE *lines; /* they are printed here, and then saved together */
	char *text;  /* once they are saved, the whole file */
	size_t length, saved;
	const char *path;
	int fd;
	bool unwritable;

	struct dictionary said;    /* the keys of lines that are written once */
	struct dictionary counts;  /* metrics that may be 0 */
	struct dictionary retired; /* names that it lacks, skipped or timed out in */
	struct cpu_floor *floors;
	size_t floor_count, failures;

	/* The job under way. */
	const struct job *job;
	char round[16];
	const char **command;
	const char **waiting; /* its end: the names that have no answer yet */
	bool mark_stopped;    /* it was suspended, and cannot say during which value */
	uint32_t readings, undisturbed; /* of its values */
};

/* Sides that may work at once all begin a job before any of them ends it. */
void record_start(struct record *record, const struct job *job, uint32_t round);

/* False if the run cannot go on. */
bool record_finish(struct record *record);

/* Writes a line from outside the rounds. False if no probe may print such a line. */
bool record_line(struct record *record, const char *line);

/* Saves all new lines, or else drops them, says so once and returns false. */
bool record_save(struct record *record);

/* floors.c: whether a value line is at the floor known so far. Prints one that moves. */
bool is_at_floor(struct record *record, const char *line);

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
