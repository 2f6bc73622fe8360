/* Under --counted: which points a guest counts, and what their rows become. */
#ifndef PROBE_COUNTED_ROWS_H
#define PROBE_COUNTED_ROWS_H

#include "probe/figures.h"

/* For a plan: prints skip lines, and returns the points that are left. */
struct points countable_points(struct points points);

/* In the supervisor, before the copies start. Returns why not to, or NULL. */
const char *before_counting(const struct point *point);

/* After they have ended. The first copy's times give way to the plugin's counts. */
void take_counts(const struct point *point, struct result *result);

#endif
