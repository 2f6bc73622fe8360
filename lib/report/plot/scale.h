/* An axis: logarithmic, unless it must hold 0 or less. */
#ifndef REPORT_PLOT_SCALE_H
#define REPORT_PLOT_SCALE_H

#include <math.h>
#include <stdbool.h>

struct scale {
	double start, end; /* in the picture */
	double low, high;
};

/* Until it is placed in a picture, it gives shades. */
#define EMPTY_SCALE ((struct scale){0.05, 0.95, INFINITY, -INFINITY})

void scale_include(struct scale *scale, double number);
bool is_logarithmic(const struct scale *scale);

/* " (log scale)", or "". */
const char *scale_note(const struct scale *scale);

/* Adds a margin; if it is logarithmic, more until high is least_ratio times low. */
void scale_widen(struct scale *scale, double least_ratio);

/* A number beyond an end is placed at that end. */
double scale_place(const struct scale *scale, double number);

/* A round number, this share of the scale or more beyond the last. Start at -INFINITY. */
double next_tick(const struct scale *scale, double last, double share);

#endif
