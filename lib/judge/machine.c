/* How far the machine itself differed between two sides, as the controls show it. */
#include <stdlib.h>

#include "judge/comparison.h"
#include "results/units.h"

/* The kernel feels a busy neighbour up to this many times as much as the controls. */
#define DRIFT_GAIN 3.0

bool env_differs(const struct results *results, const struct comparison *comparison,
                 const char *key)
{
	const char *one = config_env(results, comparison->base, key),
	           *other = config_env(results, comparison->new, key);

	return one && other && one != other;
}

/* Whether each run of new took turns with the run of base that has its number. */
static bool took_turns(const struct results *results, struct run_set base,
                       struct run_set new)
{
	bool paired = base.count == new.count;

	for (uint32_t i = 0; paired && i < base.count; i++) {
		const char *pair = run_env(&results->runs[base.runs[i]], "pair");

		paired = pair && pair == run_env(&results->runs[new.runs[i]], "pair");
	}
	return paired;
}

/* As a logarithm. Pairs share their drift, so within them only a sure shift counts. */
static double control_shift(const struct comparison *comparison, struct evidence base,
                            struct evidence new)
{
	if (!comparison->paired)
		return log(new.estimate.figure / base.estimate.figure);
	const struct question asked = {comparison->threshold, .risk = 0.01,
	                               .paired = true, .noise = NOISE_OF_MACHINE};
	const struct judgement found = find_verdict(base.sample, new.sample, asked);

	return is_changed(found.verdict) ? log(found.figures[1] / found.figures[0]) : 0;
}

/* Returns the root mean square of their shifts, as a logarithm. */
static double read_controls(const struct results *results, struct comparison *comparison)
{
	const struct run_set *sets = comparison->sets;
	struct machine_state *state = &comparison->machine;
	double shifts = 0, spreads = 0, count = 0;

	for (uint32_t i = 0; i < results->order_count; i++) {
		const uint32_t index = results->order[i];
		const struct metric *metric = &results->metrics[index];

		if (metric->role != ROLE_CONTROL || may_be_zero(metric->unit))
			continue;
		const struct evidence base = gather_evidence(results, &sets[0], index,
		                                             WHOLE_SPAN),
		                      new = gather_evidence(results, &sets[1], index,
		                                            WHOLE_SPAN);

		if (base.sample.count && new.sample.count) {
			const double shift = (metric->better == BETTER_HIGHER ? -1 : 1) *
			                     control_shift(comparison, base, new);
			const double spread =
			    spread_of_rounds(base.sample) + spread_of_rounds(new.sample);

			if (fabs(shift) > fabs(log1p(state->shift)))
				state->shift = expm1(shift);
			shifts += shift * shift;
			spreads += pow(spread / 2, 2);
			count++;
		}
		free(base.sample.at);
		free(new.sample.at);
	}
	state->has_controls = count > 0;
	state->spread = sqrt(spreads / fmax(count, 1));
	return sqrt(shifts / fmax(count, 1));
}

/* What sides that did not take turns may have met apart. Adds to the controls' drift. */
static void read_weather(const struct results *results, struct comparison *comparison,
                         double drift)
{
	struct machine_state *state = &comparison->machine;

	for (int s = 0; s < 2; s++) {
		const struct run_set *set = &comparison->sets[s];

		/* A competitor spoils the caches also for rows that did not see it. */
		state->busy[s] = is_telling_share(set->busy_values, set->values);
		for (uint32_t i = 0; i < set->count; i++) {
			const struct run *run = &results->runs[set->runs[i]];
			const char *stolen = run_env(run, "stolen");
			const double percent = stolen ? strtod(stolen, NULL) : 0;

			state->stolen[s] += fmin(fmax(percent / 100, 0), 1) / set->count;
			/* A summary says only how far its controls wandered. */
			if (!state->has_controls)
				drift = fmax(drift, log1p(run->wander));
		}
	}
	/* Short controls seldom feel the time that a host takes, but wake-ups do. */
	state->drift =
	    expm1(fmax(drift, DRIFT_GAIN * fabs(state->stolen[1] - state->stolen[0])));
	comparison->disturbed =
	    state->drift > comparison->threshold || state->busy[0] || state->busy[1];
}

struct comparison begin_comparison(const struct results *results, struct run_set base,
                                   struct run_set new, double threshold)
{
	struct comparison comparison = {{base, new},
	                                results->runs[*base.runs].config,
	                                results->runs[*new.runs].config,
	                                threshold,
	                                .paired = took_turns(results, base, new),
	                                .counted = is_all_counted(results)};

	if (comparison.counted)
		return comparison;
	comparison.machine = (struct machine_state){
	    .unlike = env_differs(results, &comparison, "cpu") ||
	              env_differs(results, &comparison, "governor"),
	    .mhz = {base.mhz, new.mhz},
	    /* A clock that only wanders comes back, so the two sides' speeds overlap. */
	    .clock_changed =
	        base.mhz > 0 && new.mhz > 0 &&
	        fabs(new.mhz / base.mhz - 1) >= threshold &&
	        (new.clocks.high < base.clocks.low || new.clocks.low > base.clocks.high)};
	const double shift = read_controls(results, &comparison);

	/* On unlike CPUs the controls differ for a reason. */
	if (!comparison.paired)
		read_weather(results, &comparison,
		             comparison.machine.unlike ? 0 : DRIFT_GAIN * shift);
	return comparison;
}
