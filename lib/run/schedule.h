/*
 * The order of a run. Jobs get equal shares of its time, within the fewest and the most
 * rounds of each, and the job that is furthest behind its share goes next. So every
 * job's rounds are spread over the whole run. It reads no clock, so tests can fake one.
 *
 * Undisturbed moments come in spells, which may be rare. While one lasts, a job that
 * takes readings is as far behind as its undisturbed rounds are.
 */
#ifndef RUN_SCHEDULE_H
#define RUN_SCHEDULE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct allotment {
	uint32_t fewest, most; /* rounds; the fewest are run however long they take */
	uint32_t
	    most_read; /* the most once it takes readings, unless its rounds are fixed */
	double guess;  /* the seconds of a round, until some have been timed */
	/* The rest starts at 0. */
	bool takes_readings;
	uint32_t done, undisturbed;
	double spent;
	double lot; /* its place within its next round, from 0 to 1 */
};

struct schedule {
	struct allotment *jobs; /* the caller's, who may change their bounds */
	size_t count;
	double seconds; /* for the whole run */
	uint64_t seed;
	bool is_calm; /* the last round that took readings was undisturbed */
};

#define NO_JOB SIZE_MAX

/* NO_JOB when the run is over. Call count_round once the job has run. */
size_t next_job(struct schedule *schedule);
void count_round(struct schedule *schedule, size_t job, double seconds);

/* After count_round, for a round that took readings. */
void count_readings(struct schedule *schedule, size_t job, bool undisturbed);

/* As things stand. */
uint32_t most_rounds(const struct schedule *schedule);
double seconds_left(const struct schedule *schedule);

#endif
