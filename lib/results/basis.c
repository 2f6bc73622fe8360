/* Which rows are shown undisturbed, and at what clock speed. */
#include <math.h>
#include <stdlib.h>

#include "results/results.h"

/* A shared machine's clock wanders by 12%. A wider gap has a reason. */
#define CLOCK_WANDER 0.15

#define CLOCK_KEYS                                                                       \
	"cpu governor turbo cpufreq_max_khz energy_preference power_profile "            \
	"power_source cpufreq_driver"

/* Before its values are seen, a row is taken to follow the clock, give or take this. */
#define SLOPE_DOUBT 0.1

static void find_clock(struct results *results, uint32_t index)
{
	struct config *config = &results->configs[index];
	double *numbers = NULL;
	size_t count = 0;

	for (uint32_t m = 0; m < config->metric_count; m++) {
		const struct series series =
		    results_series_by(results, config->metrics[m], index, UNDISTURBED);

		for (size_t i = 0; i < series.count; i++)
			*PUSH(numbers, count) = series.values[i].mhz;
	}
	if (count)
		config->shown_mhz = config->mhz = sort_for_median(numbers, count);
	free(numbers);
}

/* Sides that are set up alike are shown at the first one's speed, if theirs is near. */
static void share_clock(struct results *results, uint32_t index)
{
	struct config *config = &results->configs[index];

	for (const struct config *other = results->configs; other < config; other++)
		if (fabs(config->mhz - other->shown_mhz) <
		        CLOCK_WANDER * other->shown_mhz &&
		    !differing_keys(&results->runs[*config->runs],
		                    &results->runs[*other->runs], CLOCK_KEYS)
		         .count) {
			config->shown_mhz = other->shown_mhz;
			return;
		}
}

/* A rate rises with the clock, and a time falls. */
static double clock_sign(const struct metric *metric)
{
	return metric->better == BETTER_HIGHER ? 1 : -1;
}

/*
 * 1 if the row follows the clock, and 0 if it ignores it. This regresses the logarithms
 * of value on clock within runs, with a normal prior at 1.
 */
static double fit_slope(const struct metric *metric, const struct value *values,
                        size_t count)
{
	double xx = 0, xy = 0, yy = 0, freedom = 0;

	for (size_t start = 0, end = 0; start < count; start = end) {
		double x_sum = 0, y_sum = 0;

		for (; end < count && values[end].run == values[start].run; end++) {
			const double x = log((double)values[end].mhz / values[start].mhz);
			/* What is left if it follows the clock. */
			const double y = clock_sign(metric) * log(values[end].number /
			                                          values[start].number) -
			                 x;

			x_sum += x, y_sum += y;
			xx += x * x, xy += x * y, yy += y * y;
		}
		const double n = (double)(end - start);

		xx -= x_sum * x_sum / n, xy -= x_sum * y_sum / n, yy -= y_sum * y_sum / n;
		freedom += n - 1;
	}
	if (freedom < 3 || xx < 1e-12)
		return 1;
	const double noise = fmax((yy - xy * xy / xx) / (freedom - 1), 1e-12);
	const double precision = xx / noise + 1 / (SLOPE_DOUBT * SLOPE_DOUBT);

	return fmin(fmax(1 + xy / noise / precision, 0), 1);
}

static void convert_to_shown_clock(struct results *results, struct metric *metric)
{
	const struct series all = metric->all[UNDISTURBED];
	struct value *values = (struct value *)all.values;

	metric->clock_slope = fit_slope(metric, values, all.count);
	for (size_t i = 0; i < all.count; i++) {
		const struct config *config =
		    &results->configs[results->runs[values[i].run].config];

		/* Sides that take turns share the wander, so a gap between them is real.
		 */
		if (!run_env(&results->runs[values[i].run], "pair"))
			values[i].number *= pow(config->shown_mhz / values[i].mhz,
			                        clock_sign(metric) * metric->clock_slope);
	}
}

static enum basis common_basis(const struct results *results, uint32_t metric)
{
	const uint32_t first = results_next_config(results, metric, 0);

	for (uint32_t config = first; config < results->config_count;
	     config = results_next_config(results, metric, config + 1))
		if (results_basis(results, metric, first, config) == WHOLE_SPAN)
			return WHOLE_SPAN;
	return UNDISTURBED;
}

void choose_bases(struct results *results)
{
	if (!results->calm_count)
		return;
	for (uint32_t config = 0; config < results->config_count; config++) {
		find_clock(results, config);
		share_clock(results, config);
	}
	for (uint32_t i = 0; i < results->order_count; i++) {
		struct metric *metric = &results->metrics[results->order[i]];

		convert_to_shown_clock(results, metric);
		metric->basis = common_basis(results, results->order[i]);
	}
}
