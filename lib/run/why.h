/* WHY=yes: profiles, in a pass of their own after the timed rounds. */
#ifndef RUN_WHY_H
#define RUN_WHY_H

#include "run/verdicts.h"

/*
 * Of a lone side's headlines, or all that ONLY chose; of several sides' changed rows.
 * False if it was stopped.
 */
bool take_profiles(struct record *records, const struct jobs *jobs,
                   const struct judging *judging);

#endif
