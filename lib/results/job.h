/* A job is the metrics that one process measures: "job CLASS MILLISECONDS NAME...". */
#ifndef RESULTS_JOB_H
#define RESULTS_JOB_H

#include <stdio.h>

#include "base/words.h"

enum job_class { JOB_CONTROL, JOB_HEADLINE, JOB_SLOW, JOB_DETAIL, JOB_DISK };

struct job {
	enum job_class class;
	uint64_t ms;       /* a guess at its time */
	const char *probe; /* every name starts with it */
	struct words names;
	bool is_detail; /* a plan says so of a disk job by the class "disk-detail" */
};

/* Whether the text has only the characters of a metric's name. */
bool is_metric_name(const char *text);

bool parse_job(const char *line, struct job *job);
void print_job(FILE *out, const struct job *job);

#endif
