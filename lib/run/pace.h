/* All that the loop knows of the schedule: which job is next, and when to stop. */
#ifndef RUN_PACE_H
#define RUN_PACE_H

#include "run/job.h"
#include "run/settings.h"

struct pace_request {
	struct jobs jobs;
	const struct settings *settings;
	size_t sides;
	uint32_t boots;     /* if a round is a boot, in which every job runs: how many */
	bool until_decided; /* for --check: in stretches, see extend_pace */
	bool of_commands;   /* for --commands */
};

/* Every side takes each turn. */
struct pace_turn {
	const struct job *job;
	uint32_t round;
};

struct pace *start_pace(struct pace_request request);

/* The rounds planned for the job that gets most. */
uint32_t planned_rounds(const struct pace *pace);

/* False at the end of the run, or of a stretch. */
bool next_paced_turn(struct pace *pace, struct pace_turn *turn);

/* Begins another stretch, of these jobs alone. False if there is no time for one. */
bool extend_pace(struct pace *pace, struct jobs jobs);

/* Takes what follows the name in a value line. */
void note_value(struct pace *pace, size_t side, const char *text);

/* After each turn: prints any "env" lines that have changed. */
void print_pace(struct pace *pace, size_t side, FILE *out);

#endif
