/*
 * Each dot starts as a level of its own, and the closest neighbours are joined:
 * first those that the noise of the series cannot tell apart, and then, with the
 * spikes set aside, those that compare cannot.
 */
#include "report/trend/levels.h"

#include <stdlib.h>

#define CLEAR 4.0             /* standard errors, within which a difference is noise */
#define MEDIAN_DISTANCE 0.954 /* between two standard normal numbers */
#define FEWEST_LASTING 5      /* fewer points that stick out are a spike */
#define LONGEST_SPIKE 15

static double noise_at_lag(const struct row *row, size_t lag)
{
	const size_t count = row->count - lag;
	double *rises = allocate(count, sizeof *rises);

	for (size_t i = 0; i < count; i++)
		rises[i] = fabs(row->dots[i + lag].value - row->dots[i].value);
	const double noise = sort_for_median(rises, count) / MEDIAN_DISTANCE;

	free(rises);
	return noise;
}

struct dots joined(struct dots a, struct dots b)
{
	a.count += b.count;
	a.value += (b.value - a.value) * (double)b.count / (double)a.count;
	return a;
}

double squares_between(struct dots a, struct dots b)
{
	return pow(b.value - a.value, 2) / (1 / (double)a.count + 1 / (double)b.count);
}

/* What the noise leaves apart stays apart, unless compare is asked and finds no step. */
static bool differ(const struct levels *levels, struct dots a, struct dots b, bool ask)
{
	const struct row *row = levels->row;

	if (row->is_long && (fabs(b.value - a.value) < log1p(row->threshold) ||
	                     squares_between(a, b) <= pow(CLEAR * levels->noise, 2)))
		return false;
	return !ask || judge_step(row, a, b).verdict != VERDICT_SAME;
}

/* One pass over the levels that are about as close as any. False once all are settled. */
static bool join_closest(struct levels *levels, bool ask)
{
	struct level *all = levels->at, *last = all;
	double least = INFINITY;

	for (size_t i = 1; i < levels->count; i++)
		if (!all[i].settled)
			least =
			    fmin(least, squares_between(all[i - 1].dots, all[i].dots));
	for (size_t i = 1; i < levels->count; i++) {
		const bool due = !all[i].settled &&
		                 squares_between(last->dots, all[i].dots) <= 1.5 * least;

		if (due && !differ(levels, last->dots, all[i].dots, ask)) {
			*last = (struct level){joined(last->dots, all[i].dots), false};
			if (i + 1 < levels->count)
				all[i + 1].settled = false;
		} else {
			*++last = (struct level){all[i].dots, all[i].settled || due};
		}
	}
	levels->count = (size_t)(last - all) + 1;
	return least < INFINITY;
}

static void join_levels(struct levels *levels, bool ask)
{
	levels->count = 0;
	for (uint32_t i = 0; i < levels->row->count; i++) {
		struct dot *dot = &levels->dots[levels->count];

		*dot = levels->row->dots[i];
		if (!dot->spike)
			levels->at[levels->count++] =
			    (struct level){.dots = {dot, 1, .value = dot->value}};
	}
	while (join_closest(levels, ask))
		;
}

double chance_among(size_t hits, size_t tries, double share)
{
	double chance = 1;

	for (size_t i = 0; i < hits; i++)
		chance *= share * (double)(tries - i) / (double)(hits - i);
	return chance;
}

/*
 * A level that comes back soon is a spike, and so is a bare value at either end. Another
 * is a spike if those like it are so common that as many could follow by chance.
 */
static bool is_spike(const struct levels *levels, size_t index)
{
	const struct row *row = levels->row;
	const struct level *level = &levels->at[index];
	const struct dots dots = level->dots;
	const double rise = dots.value - level[index ? -1 : 1].dots.value;
	const bool inside = index && index + 1 < levels->count;
	double share = 0;

	if (inside && rise * (level[1].dots.value - dots.value) > 0)
		return false;
	if (inside ? dots.count < FEWEST_LASTING : dots.count == 1 && dots.at->bare)
		return true;
	for (const struct dot *dot = row->dots; dot < row->dots + row->count; dot++)
		if (dot->spike && (dots.value - dot->value) / rise < 0.5)
			share += 1.0 / row->count;
	return (inside ? row->count : 1) *
	           chance_among(dots.count, last_of(dots)->turn - dots.at->turn + 1,
	                        share) >
	       RARE;
}

/* Marks the shortest spikes. A level beside one must first be looked at again. */
static bool mark_spikes(const struct levels *levels)
{
	struct dot *all = levels->row->dots;
	bool any = false;

	for (size_t length = 1; !any && levels->count > 1 && length <= LONGEST_SPIKE;
	     length++)
		for (size_t i = 1; i <= levels->count; i++) {
			/* The first is taken last, since a series most likely starts
			 * level. */
			const size_t index = i % levels->count,
			             beside = index ? index - 1 : 1;
			const struct dots dots = levels->at[index].dots;

			if (dots.count != length ||
			    all[levels->at[beside].dots.at->turn].spike ||
			    !is_spike(levels, index))
				continue;
			for (size_t k = 0; k < length; k++)
				any = all[dots.at[k].turn].spike = true;
		}
	return any;
}

struct levels find_levels(const struct row *row)
{
	struct levels levels = {row, allocate(row->count, sizeof *levels.dots),
	                        .at = allocate(row->count, sizeof *levels.at)};

	if (row->is_long) {
		/* What comes every second night moves every neighbour, but no next but
		 * one. */
		levels.noise = fmin(noise_at_lag(row, 1), noise_at_lag(row, 2));
		do
			join_levels(&levels, false);
		while (mark_spikes(&levels));
	}
	join_levels(&levels, true);
	return levels;
}
