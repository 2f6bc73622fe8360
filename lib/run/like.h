/* LIKE: repeating the jobs of a results file, or the rows of a summary. */
#ifndef RUN_LIKE_H
#define RUN_LIKE_H

#include "run/job.h"
#include "run/settings.h"

/*
 * Its jobs, less the controls. A summary has no jobs: its rows' names are added to rows
 * instead. Sets the profile unless that was given.
 */
struct jobs read_like(struct settings *settings, struct words *rows);

#endif
