/* A change and its interval, as every report words them. */
#ifndef REPORT_CHANGE_H
#define REPORT_CHANGE_H

#include "judge/comparison.h"
#include "results/units.h"

/* A rise from 0 is no share of anything, and is given in the row's unit: "+3". */
const char *change_in(const struct change *change, struct unit unit, bool fine);

/* To the farther bound, rounded up: in points of a percentage, or else as a factor. */
const char *margin_text(const struct change *change, const char *shown);

#endif
