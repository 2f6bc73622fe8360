/* Parts a row's dots into levels, ramps and spikes. */
#ifndef REPORT_TREND_LEVELS_H
#define REPORT_TREND_LEVELS_H

#include "report/trend/dots.h"

#define RARE 0.003 /* a lesser chance is no explanation */

struct level {
	struct dots dots;
	bool settled; /* it is known to differ from the level before */
};

struct levels {
	const struct row *row;
	struct dot *dots; /* the row's, without the spikes */
	struct level *at;
	size_t count;
	double noise; /* of a dot; 0 in a short series */
};

/* Marks the spikes in the row, which has a dot. The caller frees dots and at. */
struct levels find_levels(const struct row *row);

/* ramps.c: puts ramps in place of the levels that they explain better. */
void find_ramps(struct levels *levels);

/* Two flat neighbours as one level, and the squares that its fit loses by that. */
struct dots joined(struct dots a, struct dots b);
double squares_between(struct dots a, struct dots b);

/* At most the chance of so many hits, if each try has this share. */
double chance_among(size_t hits, size_t tries, double share);

#endif
