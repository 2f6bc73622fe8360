#include "judge/series.h"

#include <stdlib.h>

/* How many of the values are from earlier runs. */
static size_t count_before(struct series series, uint32_t run)
{
	size_t low = 0, high = series.count;

	while (low < high) {
		const size_t middle = low + (high - low) / 2;

		if (series.values[middle].run < run)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static struct series series_of_run(const struct results *results, uint32_t run,
                                   uint32_t metric, enum basis basis)
{
	struct series series =
	    results_series_by(results, metric, results->runs[run].config, basis);
	const size_t start = count_before(series, run);

	series.count = count_before(series, run + 1) - start;
	series.values = series.count ? series.values + start : NULL;
	return series;
}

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
			    series_of_run(results, *run, metric, WHOLE_SPAN);
			const struct series calm =
			    series_of_run(results, *run, metric, UNDISTURBED);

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

struct series series_of(const struct results *results, const struct run_set *set,
                        uint32_t metric, enum basis basis)
{
	const bool scaled = set->factors && results->metrics[metric].role != ROLE_CONTROL;
	struct series all = {0};
	struct value *values = NULL;

	for (uint32_t r = 0; r < set->count; r++) {
		const struct series own =
		    series_of_run(results, set->runs[r], metric, basis);

		for (size_t i = 0; i < own.count; i++) {
			*PUSH(values, all.count) = own.values[i];
			values[all.count - 1].number *= scaled ? set->factors[r] : 1;
		}
		all.quantile = own.quantile;
	}
	all.values = values;
	return all;
}

void series_free(struct series series)
{
	free((void *)series.values);
}

struct sample sample_of(const struct results *results, struct series series, bool paired)
{
	struct observation *all = allocate(series.count, sizeof *all);

	for (size_t i = 0; i < series.count; i++) {
		const struct value *value = &series.values[i];

		all[i] = (struct observation){
		    .value = value->number,
		    .work = value->work > 0 ? value->work : 1,
		    /* A printed interval is two standard errors, rounded to a percent. */
		    .error = value->printed == PRINTED_INTERVAL
		                 ? (value->spread_percent + 0.5) / 200
		                 : 0,
		    .run = paired ? results->runs[value->run].number : value->run,
		    .round = value->round};
	}
	return (struct sample){all, series.count};
}
