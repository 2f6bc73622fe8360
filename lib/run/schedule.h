/*
 * The order of a run: always the job that is furthest behind, and among equals a
 * random one. It knows no clock or process, so tests can fake both.
 */
#ifndef RUN_SCHEDULE_H
#define RUN_SCHEDULE_H

#include "run/job.h"

enum { CONTROL_EVERY = 12 }; /* jobs */

#define PRECISE_ENOUGH 0.007 /* a standard error */

struct round_counts {
	uint32_t headline;
	uint32_t few; /* for slow, detail and disk jobs */
	/*
	 * If set, a headline that takes readings wants this many undisturbed values
	 * in place of its rounds, and more until it is precise. Any other headline
	 * gets half of its rounds.
	 */
	uint32_t calm;
	uint32_t detail;  /* if set, for jobs without a headline */
	uint32_t slow;    /* if set, slow jobs go on to this many while there is time */
	uint32_t seconds; /* that waiting and further turns may bring the run to */
};

/* What a job's values so far come to. */
struct standing {
	bool watched;  /* it takes readings, so it should run when its core is calm */
	uint32_t calm; /* undisturbed values */
	double error;  /* the standard error of their median, as a share of it */
};

struct surroundings {
	double (*seconds)(void);
	struct standing (*standing)(size_t job);
	bool (*is_calm)(size_t job); /* its core, now */
};

/* A job's turn, which every side takes, back to back. */
struct turn {
	const struct job *job;
	uint32_t round;
	uint32_t first_side;
};

struct schedule {
	const struct job *jobs;
	struct job_state *states;
	size_t job_count;
	struct round_counts rounds;
	struct surroundings around;
	uint32_t round, last_round; /* disk jobs' rounds follow the others */
	size_t next_control;        /* where to look for one that is due */
	size_t since_controls;
	struct job_state *running;
	double turn_began;
	double deadline; /* for waiting, and for turns that no job is owed */
	uint64_t seed;
};

struct schedule make_schedule(const struct job *jobs, size_t count,
                              struct round_counts rounds, struct surroundings around,
                              uint64_t seed);

/* False when the run is over. */
bool next_turn(struct schedule *schedule, struct turn *turn);

/* The jobs' own guess at the time that one side still needs. */
uint64_t schedule_ms_left(const struct schedule *schedule);

/* The rounds planned for the job that gets most. */
uint32_t schedule_most_rounds(const struct schedule *schedule);

#endif
