/* One metric along a history. Trend only chooses which dots to compare. */
#ifndef REPORT_TREND_DOTS_H
#define REPORT_TREND_DOTS_H

#include "report/trend/history.h"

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
	double tests;     /* that share the risk of a false alarm */
	struct dot *dots; /* all of them */
	uint32_t count;
	bool is_long; /* enough to show its noise, and to tell a spike */
};

static inline const struct dot *last_of(struct dots dots)
{
	return dots.at + dots.count - 1;
}

/* The same dots, to be judged at another point. */
struct dots seen_from(struct dots dots, double x);

struct dots some_of(struct dots dots, size_t start, size_t count);

/* The first or last half of a ramp, seen from that end. A flat level stays whole. */
struct dots end_of(struct dots dots, bool last);

/* What compare says of the runs at these points against those. */
struct change judge_dots(const struct row *row, struct dots base, struct dots new);

/* The same for the change from a ramp's foot to its top. */
struct change judge_ramp(struct row row, struct dots ramp);

/* The same where two levels meet. Its verdict is "same" unless it is a finding. */
struct change judge_step(const struct row *row, struct dots old, struct dots new);

/* Whether compare found a change, or one that it cannot test or the machine clouds. */
bool is_finding(const struct row *row, const struct change *change);

#endif
