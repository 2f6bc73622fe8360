#include "judge/evidence.h"

#include <stdlib.h>

struct run_set run_set_of(const struct results *results, const uint32_t *runs,
                          uint32_t count)
{
	struct run_set set = {runs, .count = count};
	double *speeds = NULL;
	size_t calm_count = 0;

	for (const uint32_t *run = runs; run < runs + count; run++) {
		const struct config *config =
		    &results->configs[results->runs[*run].config];

		for (uint32_t m = 0; m < config->metric_count; m++) {
			const uint32_t metric = config->metrics[m];
			const struct series whole =
			    run_series(results, metric, *run, WHOLE_SPAN);
			const struct series calm =
			    run_series(results, metric, *run, UNDISTURBED);

			set.values += whole.count;
			for (size_t i = 0; i < whole.count; i++)
				set.busy_values +=
				    (whole.values[i].marks & MARK_BUSY) != 0;
			for (size_t i = 0; i < calm.count; i++)
				*PUSH(speeds, calm_count) = calm.values[i].mhz;
		}
	}
	if (calm_count) {
		set.mhz = sort_for_median(speeds, calm_count);
		set.clocks = (struct interval){sorted_quantile(speeds, calm_count, 0.1),
		                               sorted_quantile(speeds, calm_count, 0.9)};
	}
	free(speeds);
	return set;
}

static double usual_distance(struct series series)
{
	double *distances = allocate(series.count, sizeof *distances);
	size_t count = 0;

	for (size_t i = 0; i < series.count; i++)
		if (!series.values[i].printed && series.values[i].distance)
			distances[count++] = series.values[i].distance;
	const double distance = count ? sort_for_median(distances, count) : 0;

	free(distances);
	return distance;
}

/* Its run is its place in the set, by which the runs of two sides are paired. */
static struct observation observation_of(const struct value *value, uint32_t place)
{
	/* A printed interval is two standard errors, rounded to a percent. */
	const double error =
	    value->printed == PRINTED_INTERVAL ? (value->spread_percent + 0.5) / 200 : 0;

	return (struct observation){value->number, value->work > 0 ? value->work : 1,
	                            error, place, value->round};
}

struct evidence gather_evidence(const struct results *results, const struct run_set *set,
                                uint32_t metric, enum basis basis)
{
	const bool scaled = set->factors && results->metrics[metric].role != ROLE_CONTROL;
	struct value *values = NULL;
	struct sample sample = {0};
	struct series all = {0};

	for (uint32_t r = 0; r < set->count; r++) {
		const struct series own =
		    run_series(results, metric, set->runs[r], basis);

		for (size_t i = 0; i < own.count; i++) {
			struct value *value = PUSH(values, all.count);

			*value = own.values[i];
			value->number *= scaled ? set->factors[r] : 1;
			*PUSH(sample.at, sample.count) = observation_of(value, r);
		}
		all.quantile = own.quantile;
	}
	all.values = values;
	const struct evidence evidence = {estimate_of(all), sample, all.quantile,
	                                  usual_distance(all)};

	free(values);
	return evidence;
}
