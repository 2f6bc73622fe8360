/* The verdicts on a run's sides, as their results stand. */
#ifndef RUN_VERDICTS_H
#define RUN_VERDICTS_H

#include "judge/gate.h"
#include "run/record.h"

/* All zeros for "run". */
struct ab_options {
	bool check;              /* run until decided, and exit with the verdict */
	bool commands;           /* the sides are shell commands */
	double threshold;        /* as a share; 0 for the default */
	struct words for_report; /* the options that "compare" takes too */
};

struct judging {
	const struct record *records;
	size_t sides;
	const struct ab_options *options;
	const char *only;
};

/* The cases that are worse or better on some side than on the first. */
struct words changed_cases(const struct judging *judging);

/* The controls and the jobs with an unclear row; none if more rounds cannot matter. */
struct jobs undecided_jobs(const struct judging *judging, const struct jobs *all);

#endif
