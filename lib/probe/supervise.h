/*
 * A probe's first process forks a supervisor (os/process_tree.h), which starts each
 * point's copies and sees that they end.
 */
#ifndef PROBE_SUPERVISE_H
#define PROBE_SUPERVISE_H

#include "probe/point.h"

int measure_points(struct points points); /* prints each; returns the exit status */

#endif
