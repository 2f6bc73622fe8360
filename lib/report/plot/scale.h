/* An axis: logarithmic, unless it must hold 0 or less. */
#ifndef REPORT_PLOT_SCALE_H
#define REPORT_PLOT_SCALE_H

#include "base/base.h"

#define MAX_TICKS 12

struct scale {
	double start, end; /* in the picture */
	double low, high;
};

struct scale empty_scale(double start, double end);
void scale_include(struct scale *scale, double number);
bool is_logarithmic(const struct scale *scale);

/* Adds a margin; if it is logarithmic, more until high is least_ratio times low. */
void scale_widen(struct scale *scale, double least_ratio);

/* A number beyond an end is placed at that end. */
double scale_place(const struct scale *scale, double number);

/* Round numbers on a widened scale; returns how many. */
size_t scale_ticks(const struct scale *scale, double ticks[MAX_TICKS]);

#endif
