/* One side's results: runs its jobs, checks their lines and writes them down. */
#ifndef RUN_RECORD_H
#define RUN_RECORD_H

#include "run/pace.h"
#include "run/side.h"
#include "run/writer.h"

struct record {
	const struct side *side;
	size_t index; /* among the sides */
	struct pace *pace;
	struct writer writer;
	struct dictionary said;    /* the keys of lines that are written once */
	struct dictionary counts;  /* metrics that may be 0 */
	struct dictionary retired; /* names that it lacks, skipped or timed out in */
	size_t failures;
	bool write_failed;

	/* The job under way. */
	const struct job *job;
	char round[16];
	const char **command; /* ends with the names that have no answer yet */
	bool mark_stopped;    /* it was suspended, and cannot say during which value */
};

/* Sides that may work at once all begin a job before any of them ends it. */
void record_start(struct record *record, const struct job *job, uint32_t round);

/* False if the run cannot go on. */
bool record_finish(struct record *record);

/* Writes a fail or skip line that came before the run began. */
void record_excuse(struct record *record, const char *line);

/* Writes a samples, function or unsampled line. False if it is none of them. */
bool record_profile_line(struct record *record, const char *line);

/* Writes the lines so far to the file. False if that fails, which it says once. */
bool save_record(struct record *record);

#endif
