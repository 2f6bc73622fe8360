/* A job is the metrics that one process measures: "job CLASS MILLISECONDS NAME...". */
#ifndef RUN_JOB_H
#define RUN_JOB_H

#include <stdio.h>

#include "base/words.h"

enum job_class { JOB_CONTROL, JOB_HEADLINE, JOB_SLOW, JOB_DETAIL, JOB_DISK };

struct job {
	enum job_class class;
	uint64_t ms;       /* a guess at its time */
	const char *probe; /* every name starts with it */
	struct words names;
	bool is_detail;      /* a plan says so of a disk job by the class "disk-detail" */
	const char *skipped; /* while planning: why it cannot run */
};

struct jobs {
	struct job *at; /* lasts until the program ends */
	size_t count, room;
	struct words names; /* of all of them */
};

/* With `wanted`, it keeps only those names, and adds nothing if it has none of them. */
void add_job(struct jobs *jobs, const struct job *job, const struct words *wanted);
void add_jobs(struct jobs *jobs, const struct jobs *more, const struct words *wanted);

/* Those of their names that any of the patterns selects. */
struct words selected(const struct jobs *jobs, const char *patterns);

bool parse_job(const char *line, struct job *job);
void print_job(FILE *out, const struct job *job);

#endif
