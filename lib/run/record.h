/* One side's results: runs its jobs, checks their lines and writes them down. */
#ifndef RUN_RECORD_H
#define RUN_RECORD_H

#include "run/floors.h"
#include "run/side.h"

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
	struct floors floors;
	size_t failures;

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

#endif
