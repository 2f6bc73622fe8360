/* Finds the flat stretches of a staircase, such as latency by size. */
#ifndef STATS_PLATEAU_H
#define STATS_PLATEAU_H

#include <stddef.h>

enum { MAX_STAIRS = 128 };

struct plateau {
	size_t first, last; /* indices of its points */
	double height;      /* the lower quartile: toward its edge, a plateau rises */
	size_t edge;        /* the last point that is nearer to it than to what follows */
};

/*
 * A plateau is three or more points within a quarter of each other, and half as
 * high again as the one before. Noise only adds, so a point counts as no higher
 * than any to its right. Returns how many it found; the last has no known edge.
 */
size_t find_plateaus(const double *heights, size_t count,
                     struct plateau found[MAX_STAIRS]);

#endif
