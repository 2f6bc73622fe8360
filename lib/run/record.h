/* Runs one job on one side, checks its lines and adds them to the side's results. */
#ifndef RUN_RECORD_H
#define RUN_RECORD_H

#include "results/job.h"
#include "results/writer.h"
#include "run/lulls.h"
#include "run/side.h"

struct record {
	const struct side *side;
	struct writer writer;
	struct dictionary said;    /* "KIND SUBJECT" of the lines that are written once */
	struct dictionary retired; /* names that were skipped or timed out */
	struct lulls lulls;
	size_t failures;
	bool write_failed;
};

/* Writes the lines so far to the file. False if that fails, which it says once. */
bool save_record(struct record *record);

/* False if the run was stopped, or its lines could not be saved. */
bool record_job(struct record *record, const struct job *job, uint32_t round);

#endif
