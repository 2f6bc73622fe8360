/* The named stops along an axis: sizes, counts, versions. */
#ifndef REPORT_PLOT_AXIS_H
#define REPORT_PLOT_AXIS_H

#include "report/plot/page.h"
#include "report/plot/scale.h"

#define MAX_STOPS 256

struct axis {
	const char *key; /* what the stops are values of; NULL along a history */
	const char *stops[MAX_STOPS];
	size_t count;
	double widest;   /* of their names */
	bool overflowed; /* some were left out */
};

/* Sizes and counts rise; words follow them. */
int value_order(const char *a, const char *b);

/* With a key the stops are kept sorted and distinct; without, in the order given. */
void add_stop(struct axis *axis, const char *value);

/* The count if it is not there. */
size_t find_stop(const struct axis *axis, const char *value);

/* "ns (log scale)" */
struct text axis_title(const char *name, const struct scale *scale);

#endif
