#include "judge/machine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "judge/series.h"
#include "results/units.h"

bool env_differs(const struct results *results, const struct comparison *comparison,
                 const char *key)
{
	const char *one = config_env(results, comparison->base, key),
	           *other = config_env(results, comparison->new, key);

	return one && other && one != other;
}

static double control_spread(const struct results *results, struct series series)
{
	const struct sample sample = sample_of(results, series, false);
	const double spread = spread_of_rounds(sample);

	free((void *)sample.at);
	return spread;
}

/* As a logarithm. Pairs share their drift, so within them only a sure shift counts. */
static double control_shift(const struct results *results,
                            const struct comparison *comparison, struct series base,
                            struct series new)
{
	const struct metric *metric = &results->metrics[base.values->metric];
	struct question asked =
	    question_for(metric, WHOLE_SPAN, comparison->threshold, risk_among(1));

	asked.paired = comparison->paired;

	const struct change row = judge_series(results, base, new, asked);

	if (comparison->paired && row.verdict > VERDICT_BETTER)
		return 0;
	return (asked.higher_is_better ? -1 : 1) *
	       log1p(comparison->paired
	                 ? row.change
	                 : estimate_of(new).median / estimate_of(base).median - 1);
}

/* Returns the root mean square of their shifts, as a logarithm. */
static double read_controls(const struct results *results,
                            const struct comparison *comparison,
                            struct machine_state *state)
{
	double shifts = 0, spreads = 0, count = 0;

	for (uint32_t i = 0; i < results->order_count; i++) {
		const uint32_t index = results->order[i];
		const struct metric *metric = &results->metrics[index];

		if (metric->role != ROLE_CONTROL || may_be_zero(metric->unit))
			continue;
		const struct series base = results_series_by(
		                        results, index, comparison->base, WHOLE_SPAN),
		                    new = results_series_by(results, index,
		                                            comparison->new, WHOLE_SPAN);

		if (!base.count || !new.count)
			continue;
		const double shift = control_shift(results, comparison, base, new);

		if (fabs(shift) > fabs(log1p(state->shift)))
			state->shift = expm1(shift);
		shifts += shift * shift;
		spreads += pow(
		    (control_spread(results, base) + control_spread(results, new)) / 2,
		    2);
		count++;
	}
	state->has_controls = count > 0;
	state->spread = sqrt(spreads / fmax(count, 1));
	return sqrt(shifts / fmax(count, 1));
}

/* A competitor spoils the caches for every row, also for those that did not see it. */
static bool was_busy(const struct results *results, uint32_t index)
{
	const struct config *config = &results->configs[index];
	size_t busy = 0, all = 0;

	for (uint32_t m = 0; m < config->metric_count; m++) {
		const struct series series =
		    results_series_by(results, config->metrics[m], index, WHOLE_SPAN);

		for (size_t i = 0; i < series.count; i++)
			busy += (series.values[i].marks & MARK_BUSY) != 0;
		all += series.count;
	}
	return is_telling_share(busy, all);
}

static double stolen_share(const struct results *results, const struct config *config)
{
	double percent = 0;

	for (uint32_t i = 0; i < config->run_count; i++) {
		const char *text = run_env(&results->runs[config->runs[i]], "stolen");

		percent += text ? fmin(fmax(strtod(text, NULL), 0), 100) : 0;
	}
	return percent / 100 / config->run_count;
}

/* A summary does not say how fast its controls ran, only how far they wandered. */
static double printed_wander(const struct results *results, const struct config *config)
{
	double most = 0;

	for (uint32_t i = 0; i < config->run_count; i++)
		most = fmax(most, results->runs[config->runs[i]].wander);
	return log1p(most);
}

bool has_clock_changed(const struct config *base, const struct config *new,
                       double threshold)
{
	return base->mhz > 0 && new->mhz > 0 &&
	       fabs(new->mhz / base->mhz - 1) >= threshold &&
	       (new->clocks.high < base->clocks.low ||
	        new->clocks.low > base->clocks.high);
}

struct machine_state read_machine(const struct results *results,
                                  const struct comparison *comparison)
{
	const uint32_t sides[2] = {comparison->base, comparison->new};
	const struct config *configs[2] = {&results->configs[sides[0]],
	                                   &results->configs[sides[1]]};
	struct machine_state state = {
	    .unlike = env_differs(results, comparison, "cpu") ||
	              env_differs(results, comparison, "governor"),
	    .mhz = {configs[0]->mhz, configs[1]->mhz},
	    .clock_changed =
	        has_clock_changed(configs[0], configs[1], comparison->threshold)};
	const double shift = read_controls(results, comparison, &state);
	/* On unlike CPUs the controls differ for a reason. */
	double drift = state.unlike ? 0 : DRIFT_GAIN * shift;

	if (comparison->paired)
		return state;
	for (int i = 0; i < 2; i++) {
		state.busy[i] = was_busy(results, sides[i]);
		state.stolen[i] = stolen_share(results, configs[i]);
		if (!state.has_controls)
			drift = fmax(drift, printed_wander(results, configs[i]));
	}
	/* Short controls seldom feel the time that a host takes, but wake-ups do. */
	state.drift =
	    expm1(fmax(drift, DRIFT_GAIN * fabs(state.stolen[1] - state.stolen[0])));
	return state;
}

/* 0 if it is unknown. */
static double usual_distance(struct series series)
{
	double *distances = allocate(series.count, sizeof *distances);
	size_t count = 0;

	for (size_t i = 0; i < series.count; i++)
		if (!series.values[i].printed && series.values[i].distance)
			distances[count++] = series.values[i].distance;
	sort_numbers(distances, count);
	const double distance = count ? sorted_median(distances, count) : 0;

	free(distances);
	return distance;
}

double placing_drift(const struct results *results, const struct comparison *comparison,
                     struct series base, struct series new)
{
	const char *host = config_env(results, comparison->new, "virtual");

	/* On bare metal, or between unlike CPUs, the distance is a true difference. */
	if (comparison->paired || comparison->machine.unlike || !host ||
	    !strcmp(host, "none"))
		return 0;
	const double from = usual_distance(base), to = usual_distance(new);

	/* At worst, a row does nothing but pass cache lines. */
	return from > 0 && to > 0 ? fabs(log(to / from)) : 0;
}
