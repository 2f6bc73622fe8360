/* ONLY, SKIP and LIKE, and which of the patterns have found a use. */
#ifndef RUN_SELECT_H
#define RUN_SELECT_H

#include "run/job.h"
#include "run/settings.h"

struct patterns {
	struct words texts;
	bool *used;
};

struct selection {
	struct patterns only, skip;
};

struct selection start_selection(const struct settings *settings);

/* Whether a probe must be asked for its plan. One that is ruled out may be broken. */
bool wants_probe(struct selection *selection, const char *probe);

/* With `among`, only those patterns of ONLY can select the name. */
bool wants_name(struct selection *selection, const char *name, const struct words *among);

/* A probe that gave no plan stands for whatever was asked of it. */
void excuse_probe(struct selection *selection, const char *probe);

struct words unused_patterns(const struct patterns *patterns);

/* Adds the uses that another side has found for the same patterns. */
void add_uses(struct selection *selection, const struct selection *more);

/* Refuses a pattern that has found no use. */
void check_selection(const struct selection *selection);

/*
 * like.c: the jobs of LIKE, less the controls. A summary has no jobs: its rows' names are
 * added to rows instead. Sets the profile unless that was given.
 */
struct jobs read_like(struct settings *settings, struct words *rows);

#endif
