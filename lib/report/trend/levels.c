/*
 * Each dot starts as a level of its own, and the closest neighbours are joined: first
 * those that the noise of the series cannot tell apart, then those that compare cannot.
 */
#include <math.h>
#include <stdlib.h>

#include "report/trend/row.h"

#define CLEAR 4.0             /* standard errors, beyond which two levels may differ */
#define MEDIAN_DISTANCE 0.954 /* between two standard normal numbers */
#define LONGEST_SPIKE 15
#define FEWEST_LASTING 5 /* fewer points that stick out are a spike */

static size_t length_of(const struct level *level)
{
	return level->end - level->start;
}

struct dots dots_of(const struct row *row, const struct level *level)
{
	return (struct dots){row->dots.at + level->start, length_of(level)};
}

static double noise_at_lag(struct dots dots, size_t lag)
{
	const size_t count = dots.count - lag;
	double *distances = allocate(count, sizeof *distances);

	for (size_t i = 0; i < count; i++)
		distances[i] = fabs(dots.at[i + lag].value - dots.at[i].value);
	sort_numbers(distances, count);
	const double noise = sorted_median(distances, count) / MEDIAN_DISTANCE;

	free(distances);
	return noise;
}

/* From the level before: their difference over its standard error, if the noise were 1.
 */
static double distance_to(const struct level *level)
{
	return fabs(level->value - level[-1].value) /
	       sqrt(1 / (double)length_of(level) + 1 / (double)length_of(level - 1));
}

static bool stands_clear(struct row *row, struct level *level)
{
	return fabs(level->value - level[-1].value) >= log1p(row->options.threshold) &&
	       distance_to(level) > CLEAR * row->noise;
}

bool is_finding(const struct row *row, const struct change *change)
{
	if (change->verdict == VERDICT_WORSE || change->verdict == VERDICT_BETTER)
		return true;
	/* What stands clear of a long series' noise is worth a word, whatever its cause.
	 */
	return (change->verdict == VERDICT_UNTESTED ||
	        (row->is_long && change->doubt != DOUBT_NONE)) &&
	       fabs(change->change) >= row->options.threshold;
}

bool is_step(struct row *row, struct level *level)
{
	const struct dots old = dots_of(row, level - 1), new = dots_of(row, level);
	/* Within a long series, a lone point between two levels is only on its way. */
	const bool on_its_way =
	    row->is_long && ((new.count == 1 && level->end < row->dots.count) ||
	                     (old.count == 1 && level[-1].start > 0));

	level->step = (struct change){.verdict = VERDICT_SAME};
	level->near = false;
	if (row->is_long && !stands_clear(row, level))
		return false;
	level->step = judge_dots(row, old, new, NULL);
	if (is_finding(row, &level->step))
		return !on_its_way || level->step.verdict != VERDICT_UNTESTED;
	if (old.count + new.count == 2)
		return false;
	/* Lesser steps within a level must not hide one that its two neighbours show. */
	const struct change near =
	    judge_dots(row, (struct dots){new.at - 1, 1}, (struct dots){new.at, 1}, NULL);

	if (near.verdict > VERDICT_BETTER)
		return false;
	level->step = near;
	level->near = true;
	return true;
}

static void join(struct level *level, const struct level *next)
{
	const double share = (double)length_of(next) / (double)(next->end - level->start);

	level->value += share * (next->value - level->value);
	level->end = next->end;
}

/* One pass over the levels that are about as close as any. False once all are settled. */
static bool join_closest(struct row *row, bool (*differs)(struct row *, struct level *))
{
	struct level *levels = row->levels;
	double least = INFINITY;
	size_t kept = 1;

	for (size_t i = 1; i < row->level_count; i++)
		if (!levels[i].settled)
			least = fmin(least, distance_to(&levels[i]));
	for (size_t i = 1; i < row->level_count; i++) {
		struct level *level = &levels[kept++];

		*level = levels[i];
		if (level->settled || distance_to(level) > 1.25 * least)
			continue;
		level->settled = differs(row, level);
		if (level->settled)
			continue;
		join(level - 1, level);
		kept--;
		level[-1].settled = false;
		if (i + 1 < row->level_count)
			levels[i + 1].settled = false;
	}
	row->level_count = kept;
	return least < INFINITY;
}

static void join_alike(struct row *row, bool (*differs)(struct row *, struct level *))
{
	for (size_t i = 0; i < row->level_count; i++)
		row->levels[i].settled = false;
	while (join_closest(row, differs))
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
 * A level that comes back soon is a spike. One that lasts longer, or to an end, is a
 * spike if those like it are so common that as many could follow one another by chance.
 */
static bool is_spike(const struct row *row, size_t index)
{
	const struct level *level = &row->levels[index],
	                   *other = index ? level - 1 : level + 1;
	const double rise = level->value - other->value,
	             points = (double)(row->dots.count + row->spikes.count);
	const bool inside = index && index + 1 < row->level_count;
	double share = 0;

	if (inside && rise * (level[1].value - level->value) > 0)
		return false;
	if (inside && length_of(level) < FEWEST_LASTING)
		return true;
	for (size_t i = 0; i < row->spikes.count; i++)
		share += ((row->spikes.at[i].value - other->value) / rise > 0.5) / points;
	const struct dots dots = dots_of(row, level);

	return (inside ? points : 1) *
	           chance_among(dots.count,
	                        dots.at[dots.count - 1].turn - dots.at->turn + 1, share) >
	       RARE;
}

/* Takes out spikes of this length. A level beside one must first be looked at again. */
static bool take_spikes(struct row *row, size_t length)
{
	const size_t count = row->level_count;
	bool *taken = allocate(count, sizeof *taken);
	size_t dots = 0;

	for (size_t i = 1; i < count; i++)
		taken[i] = !taken[i - 1] && length_of(&row->levels[i]) == length &&
		           is_spike(row, i);
	taken[0] = count > 1 && !taken[1] && length_of(row->levels) == length &&
	           is_spike(row, 0);
	row->level_count = 0;
	for (size_t i = 0; i < count; i++) {
		struct level level = row->levels[i];

		for (size_t k = level.start; k < level.end; k++)
			*(taken[i] ? PUSH(row->spikes.at, row->spikes.count)
			           : &row->dots.at[dots++]) = row->dots.at[k];
		level.start = dots - length_of(&level);
		level.end = dots;
		if (!taken[i])
			row->levels[row->level_count++] = level;
	}
	row->dots.count = dots;
	free(taken);
	return row->level_count < count;
}

static int by_point(const void *left, const void *right)
{
	const struct dot *a = left, *b = right;

	return (a->point > b->point) - (a->point < b->point);
}

static void set_spikes_aside(struct row *row)
{
	/* What comes every second night moves every neighbour, but no next but one. */
	row->noise = fmin(noise_at_lag(row->dots, 1), noise_at_lag(row->dots, 2));
	join_alike(row, stands_clear);
	for (size_t length = 1; length <= LONGEST_SPIKE; length++)
		if (take_spikes(row, length)) {
			join_alike(row, stands_clear);
			length = 0;
		}
	if (row->spikes.count)
		qsort(row->spikes.at, row->spikes.count, sizeof *row->spikes.at,
		      by_point);
}

void find_levels(struct row *row)
{
	row->level_count = row->dots.count;
	row->levels = allocate(row->level_count, sizeof *row->levels);
	for (size_t i = 0; i < row->dots.count; i++)
		row->levels[i] = (struct level){i, i + 1, .value = row->dots.at[i].value};
	if (row->is_long)
		set_spikes_aside(row);
	join_alike(row, is_step);
}
