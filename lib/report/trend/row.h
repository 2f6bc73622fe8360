/* One metric along a history, as levels. Trend only chooses them; compare judges. */
#ifndef REPORT_TREND_ROW_H
#define REPORT_TREND_ROW_H

#include "report/trend/event.h"

#define RARE 0.003 /* a lesser chance is no explanation */

/* A point at which the metric has values. */
struct dot {
	uint32_t point;
	uint32_t turn; /* among the points that have the metric */
	double value;  /* the logarithm of its median */
	double shift;  /* added to the logarithms of its values before they are judged */
};

/* Dots that are judged together. */
struct dots {
	struct dot *at;
	size_t count;
};

struct level {
	size_t start, end;  /* among the row's dots */
	double value;       /* their mean */
	bool settled;       /* it is known to differ from the level before */
	struct change step; /* from the level before */
	bool near;          /* the step is that between the two dots where they meet */
	bool sloped;        /* the step is spread over the dots from foot to top */
	size_t foot, top;
};

struct row {
	const struct history *history;
	uint32_t metric;
	struct compare_options options;
	const uint32_t *controls; /* ends with NOT_FOUND */
	struct run
	    *spare_runs; /* a copy of all runs, which judge_dots assigns to sides */
	struct dots dots, spikes; /* both by point; a spike is no part of any level */
	struct level *levels;
	size_t level_count;
	bool is_long; /* enough to show its noise, and to tell a spike */
	double noise; /* of a dot; else 0 */
};

/* levels.c: parts the dots into levels and spikes. */
void find_levels(struct row *row);
struct dots dots_of(const struct row *row, const struct level *level);

/* At most the chance of so many hits, if each try has this share. */
double chance_among(size_t hits, size_t tries, double share);

/* Whether compare found a change, or one that it cannot test or that the machine clouds.
 */
bool is_finding(const struct row *row, const struct change *change);

/* Judges the step to this level, and says whether it is one. */
bool is_step(struct row *row, struct level *level);

/* slopes.c: replaces the levels that a steady slope explains by one at each of its ends.
 */
void find_slopes(struct row *row);

/* present.c: adds how the row stands now. Its events are those from the first on. */
void judge_present(struct findings *findings, size_t first, const struct row *row);

/* Sets the clock speeds of the first and last points, which converted figures hide. */
void judge_clock(const struct history *history, struct comparison *now);

/* judge.c: what compare says of the runs at these points against those. */
struct change judge_dots(const struct row *row, struct dots base, struct dots new,
                         bool *disturbed);

#endif
