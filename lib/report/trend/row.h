/* One metric along a history. Trend chooses its levels, and compare judges them. */
#ifndef REPORT_TREND_ROW_H
#define REPORT_TREND_ROW_H

#include "report/trend/history.h"

#define RARE 0.003 /* a lesser chance is no explanation */

/* A point at which the metric has a figure. */
struct dot {
	uint32_t point;
	uint32_t turn; /* its place among all the metric's dots */
	double value;  /* the figure's logarithm */
	bool bare;     /* it is a single value */
	bool spike;
};

/* Dots along a line. They are judged as if all lay at x, where it has this value. */
struct dots {
	const struct dot *at;
	size_t count;
	double value, x;
	double slope, foot, top; /* a ramp slopes between these points; else all are 0 */
};

struct row {
	const struct history *history;
	uint32_t metric;
	double threshold;
	double tests;              /* that share the risk of a false alarm */
	double worse;              /* the sign of a change for the worse */
	struct dot *dots, *steady; /* all of them, and those that are no spike */
	struct dots *levels;
	size_t count, level_count;
	bool is_long; /* enough to show its noise, and to tell a spike */
	double noise; /* of a dot; else 0 */
};

/* dots.c */

const struct dot *last_of(struct dots dots);
struct dots some_of(struct dots dots, size_t start, size_t count);

/* The same dots, to be judged at another point. */
struct dots seen_from(struct dots dots, double x);

/* The first or last half of a ramp, seen from that end. A flat level stays whole. */
struct dots end_of(struct dots dots, bool last);

/* What compare says of the runs at these points against those. */
struct change judge_dots(const struct row *row, struct dots base, struct dots new);

/* The same where two levels meet, and along a ramp. Without a finding they are "same". */
struct change judge_step(const struct row *row, struct dots old, struct dots new);
struct change judge_ramp(struct row row, struct dots ramp);

/* levels.c: fills the levels from the dots, of which there is at least one. */
void find_levels(struct row *row);

/* At most the chance of so many hits, if each try has this share. */
double chance_among(size_t hits, size_t tries, double share);

#endif
