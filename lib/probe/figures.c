#include "probe/figures.h"

#include <math.h>

static enum direction direction_of(const struct figure *figure)
{
	if (figure->better != BY_UNIT)
		return figure->better;
	if (figure->unit == LATENCY || figure->unit == CYCLES)
		return LOWER;
	return figure->unit == BANDWIDTH || figure->unit == RATE ? HIGHER : NEITHER;
}

double in_unit(enum probe_unit unit, double ns, double units)
{
	return unit == LATENCY ? ns / units : (unit == RATE ? 1e9 : 1e3) * units / ns;
}

struct figure own_figure(const struct tally *timed, const struct tally *finished,
                         enum probe_unit unit, double units_per_op)
{
	const double units = (double)finished->ops * units_per_op;
	/* What finish took off the span, such as a sleep's own length, comes off here
	 * too. */
	const double calm_ns =
	    timed->calm.value * (double)timed->ops + finished->ns - timed->ns;
	struct figure figure = {.value = in_unit(unit, finished->ns, units),
	                        .unit = unit,
	                        .spread = finished->spread,
	                        .note = finished->note};

	if (timed->calm.value > 0 && calm_ns > 0) {
		figure.calm = timed->calm;
		figure.calm.value = in_unit(unit, calm_ns, units);
	}
	return figure;
}

struct calm calm_in_proportion(const struct tally *tally, double value)
{
	struct calm calm = tally->calm;

	calm.value *= value * (double)tally->ops / tally->ns;
	return calm;
}

static const char *copy_text(char copy[FIGURE_TEXT], const char *text)
{
	snprintf(copy, FIGURE_TEXT, "%s", text ? text : "");
	flatten(copy);
	return copy;
}

void add_figure(struct result *result, struct figure figure)
{
	/* The case's own figure comes first, whenever it is reported. */
	const int place = figure.stat ? result->count : 0;
	const bool is_none = figure.unit == LINE_MOVES && figure.value == 0;

	if (figure.value < figure.resolution || !isfinite(figure.calm.value) ||
	    figure.calm.value <= figure.resolution)
		figure.calm = (struct calm){0};
	if (figure.value < figure.resolution)
		figure.value = figure.resolution;
	else
		figure.resolution = 0;
	if (!figure.missing && !is_none && !(isfinite(figure.value) && figure.value > 0))
		fail("the %s is not a possible measurement",
		     figure.stat ? figure.stat : "result");
	if (result->used == COUNT(result->texts))
		fail("more than %d figures", MAX_FIGURES);
	figure.better = direction_of(&figure);
	figure.stat = copy_text(result->texts[result->used++], figure.stat);
	figure.label = copy_text(result->texts[result->used++], figure.label);
	figure.note = copy_text(result->texts[result->used++],
	                        figure.missing ? figure.missing : figure.note);
	figure.missing = figure.missing ? figure.note : NULL;
	memmove(&result->metrics[place + 1], &result->metrics[place],
	        (size_t)(result->count++ - place) * sizeof figure);
	result->metrics[place] = figure;
}

static void add_metric(struct figure *sum, const struct figure *other)
{
	if (other->missing)
		*sum = *other;
	sum->value += other->value;
	sum->spread = fmax(sum->spread, other->spread);
	sum->resolution += other->resolution;
	/* Every copy's core must have been calm. */
	if (sum->calm.value > 0 && other->calm.value > 0 &&
	    is_same_level(other->calm.level, sum->calm.level)) {
		sum->calm.value += other->calm.value;
		sum->calm.mhz += other->calm.mhz;
		sum->calm.batches += other->calm.batches;
	} else {
		sum->calm = (struct calm){0};
	}
}

/* Into the first copy: rates add up, and everything else is per copy. */
void combine_copies(struct result *copies, int count)
{
	for (int copy = 1; copy < count; copy++) {
		for (int i = 0; i < copies->count; i++)
			add_metric(&copies->metrics[i], &copies[copy].metrics[i]);
		copies->control_ns += copies[copy].control_ns;
		copies->busy |= copies[copy].busy;
		copies->paged |= copies[copy].paged;
	}
	copies->control_ns /= count;
	for (int i = 0; i < copies->count; i++) {
		struct figure *metric = &copies->metrics[i];

		metric->calm.mhz /= count;
		if (metric->unit == BANDWIDTH || metric->unit == RATE)
			continue;
		metric->value /= count;
		metric->calm.value /= count;
	}
}

static bool differ_only_in_copies(const struct point *a, const struct point *b)
{
	for (size_t i = 0; i < request->param_count; i++)
		if (i != own_index(OWN_COPIES) && a->values[i] != b->values[i])
			return false;
	return a->which == b->which;
}

void add_scaling(const struct point *point, struct result *result)
{
	static const struct point *base;
	static double base_value, base_rate_each;
	const struct figure own = result->metrics[0];
	const double copies = (double)own_value(point, OWN_COPIES);

	if (!in_name(point, own_index(OWN_COPIES)) || *own.stat || own.missing ||
	    is_bound(&own))
		return;

	const double rate_each =
	    own.unit == LATENCY ? 1e9 / own.value : own.value / copies;

	if (own.unit == LATENCY && !has_flag(point->which, DIFFERENCE))
		add_figure(result, (struct figure){"rate", "in all", rate_each * copies,
		                                   RATE, .role = DETAIL});
	if (!base || !differ_only_in_copies(base, point) ||
	    own_value(base, OWN_COPIES) > own_value(point, OWN_COPIES)) {
		base = point;
		base_value = own.value;
		base_rate_each = rate_each;
		return;
	}
	if (point->scaling && point->headline && own_value(base, OWN_COPIES) == 1)
		add_figure(result, (struct figure){"alone", "alone", base_value, own.unit,
		                                   BESIDE, .better = NEITHER});
	add_figure(result, (struct figure){"efficiency", "efficiency",
	                                   100 * rate_each / base_rate_each, PERCENT,
	                                   BESIDE, .better = HIGHER});
}
