#include "stats/verdict.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "base/store.h"
#include "stats/student.h"

/* How many rounds the expected spread counts for, beside a row's own. */
#define PRIOR_ROUNDS 4
#define LEAST_FREEDOM 6

/* What is believed of runs before their values are seen. */
static const struct prior {
	double least_spread; /* of a round */
	double shared;  /* the part of a round's variance that its whole run shares */
	double freedom; /* how many runs this belief counts for */
} priors[] = {
    [NOISE_OF_COUNTS] = {0.003, 0, LEAST_FREEDOM},
    [NOISE_OF_CORE] = {0.01, 0.03, 40},
    [NOISE_OF_MACHINE] = {0.01, 0.1, 9},
};

/* Values are judged as costs: logarithms that rise as a row gets worse. */
struct scale {
	double sign;
	double offset; /* added first, since a count may be 0 */
};

/* A run, by its typical round or by its total. */
struct run_cost {
	double centre;
	double spread; /* of one round */
	double rounds, error;
};

struct side {
	struct run_cost *runs;
	size_t count, values;
};

/* A change in cost: the one that is shown, and the one that is tested. */
struct look {
	double base, new;
	struct mean change;
};

static double cost_of(struct scale scale, double value)
{
	return scale.sign * log(value + scale.offset);
}

static double value_of(struct scale scale, double cost)
{
	const double value = exp(scale.sign * cost) - scale.offset;

	return value > 1e-9 * scale.offset ? value : 0;
}

static struct scale scale_for(const struct sample sides[2], const struct question *asked)
{
	double least = INFINITY, most = 0;

	for (int s = 0; s < 2; s++)
		for (size_t i = 0; i < sides[s].count; i++) {
			least = fmin(least, sides[s].at[i].value);
			most = fmax(most, sides[s].at[i].value);
		}
	const double for_zeros = least > 0 ? 0 : most > 0 ? most / 2 : 1;

	return (struct scale){asked->higher_is_better ? -1 : 1,
	                      asked->resolution > 0 ? asked->resolution / asked->threshold
	                                            : for_zeros};
}

/* The slowest quarter counts as no slower than the rest: the total answers for it. */
static struct run_cost typical_round(struct sample run, struct scale scale,
                                     double quantile)
{
	double *costs = allocate(run.count, sizeof *costs), deviation = 0;

	for (size_t i = 0; i < run.count; i++)
		costs[i] = run.at[i].value;
	sort_numbers(costs, run.count);
	const double centre = cost_of(
	    scale, sorted_quantile(costs, run.count, quantile > 0 ? quantile : 0.5));

	for (size_t i = 0; i < run.count; i++)
		costs[i] = cost_of(scale, costs[i]);
	sort_numbers(costs, run.count);
	const double middle = sorted_median(costs, run.count),
	             slowest = sorted_quantile(costs, run.count, 0.75);
	/* Such a mean deviation is this part of a normal distribution's standard one. */
	const double normal_deviation = 0.65, rounds = (double)run.count;

	for (size_t i = 0; i < run.count; i++)
		deviation += fabs(fmin(costs[i], slowest) - middle);
	free(costs);
	return (struct run_cost){centre,
	                         deviation / normal_deviation / fmax(rounds - 1, 1),
	                         rounds, run.at->error};
}

static struct run_cost total_of(struct sample run, struct scale scale)
{
	const double rounds = (double)run.count;
	double time = 0, work = 0, squares = 0;

	for (size_t i = 0; i < run.count; i++) {
		time += run.at[i].work * exp(cost_of(scale, run.at[i].value));
		work += run.at[i].work;
	}
	/* The jackknife, so that one long round cannot vouch for itself. */
	for (size_t i = 0; i < run.count && run.count > 1; i++) {
		const double excess =
		    exp(cost_of(scale, run.at[i].value)) * work / time - 1;

		squares += pow(
		    excess * run.at[i].work / fmax(work - run.at[i].work, DBL_MIN), 2);
	}
	return (struct run_cost){log(time / work), sqrt(squares * (rounds - 1)), rounds,
	                         run.at->error};
}

static struct side side_of(struct sample sample, struct scale scale, double quantile,
                           bool totals)
{
	struct side side = {.values = sample.count};

	for (size_t start = 0, end = 0; start < sample.count; start = end) {
		while (end < sample.count && sample.at[end].run == sample.at[start].run)
			end++;
		const struct sample run = {sample.at + start, end - start};

		*PUSH(side.runs, side.count) =
		    totals ? total_of(run, scale) : typical_round(run, scale, quantile);
	}
	return side;
}

/* The variance of a round in these sides; 0 if every run is a bare number. */
static double round_variance(const struct side *sides, int count,
                             const struct question *asked)
{
	const double expected = fmax(priors[asked->noise].least_spread, asked->spread);
	double squares = 0, freedom = 0, errors = 0;

	for (int s = 0; s < count; s++)
		for (size_t i = 0; i < sides[s].count; i++) {
			const struct run_cost *run = &sides[s].runs[i];

			squares += (run->rounds - 1) * run->spread * run->spread;
			freedom += run->rounds - 1;
			errors += run->error;
		}
	if (freedom == 0 && errors == 0 && asked->noise != NOISE_OF_COUNTS)
		return 0;
	return (squares + PRIOR_ROUNDS * expected * expected) / (freedom + PRIOR_ROUNDS);
}

/* What the rounds predict for the variance of a run's centre. */
static double predicted_variance(const struct side *side, double of_round, double shared)
{
	double sum = 0;

	for (const struct run_cost *run = side->runs; run < side->runs + side->count;
	     run++)
		sum += of_round * shared + (run->error > 0 ? run->error * run->error
		                                           : of_round / run->rounds);
	return sum / (double)side->count;
}

/*
 * The more a row scatters, the likelier it is to have a second speed that lasts a whole
 * run. And a few rounds can all catch one speed, and look steady.
 */
static double prior_freedom(const struct side sides[2], double of_round,
                            const struct question *asked)
{
	const struct prior *prior = &priors[asked->noise];
	double freedom = prior->freedom;

	if (asked->noise == NOISE_OF_CORE)
		freedom = fmax(freedom * fmin(prior->least_spread / sqrt(of_round), 1),
		               LEAST_FREEDOM);
	for (int s = 0; s < 2 && asked->noise == NOISE_OF_MACHINE; s++)
		if (sides[s].runs->error == 0)
			freedom = fmin(freedom, (double)sides[s].values + 1);
	return freedom;
}

/* Student's test on runs, whose variance is partly predicted and partly observed. */
static struct look compare_runs(const struct side sides[2], double of_round,
                                const struct question *asked)
{
	const double shared = asked->paired ? 0 : priors[asked->noise].shared;
	double prior = of_round > 0 ? prior_freedom(sides, of_round, asked) : 0;
	double medians[2], means[2], predicted[2], squares = 0, freedom = 0;

	for (int s = 0; s < 2; s++) {
		const size_t count = sides[s].count;
		double *centres = allocate(count, sizeof *centres);

		for (size_t i = 0; i < count; i++)
			centres[i] = sides[s].runs[i].centre;
		const struct mean mean = trimmed_mean(centres, count, count / 5);

		means[s] = mean.value;
		medians[s] = sorted_median(centres, count);
		squares += mean.variance * (double)count * mean.freedom;
		freedom += mean.freedom;
		predicted[s] =
		    prior > 0 ? predicted_variance(&sides[s], of_round, shared) : 1;
		free(centres);
	}
	/* A prediction counts for less where the runs vary over twice as much. */
	squares /= (predicted[0] + predicted[1]) / 2;
	if (squares > 2 * freedom)
		prior *= 2 * freedom / squares;
	freedom += prior;

	const double excess = (prior + squares) / fmax(freedom, 1);

	return (struct look){medians[0],
	                     medians[1],
	                     {means[1] - means[0],
	                      excess * (predicted[0] / (double)sides[0].count +
	                                predicted[1] / (double)sides[1].count),
	                      freedom}};
}

static uint64_t turn_of(const struct observation *observation)
{
	return (uint64_t)observation->run << 32 | observation->round;
}

/* Yuen's test on the changes within pairs. A value without a partner is passed over. */
static struct look compare_pairs(const struct sample sides[2], struct scale scale,
                                 double base_cost)
{
	const struct observation *a = sides[0].at, *b = sides[1].at;
	double *changes = allocate(sides[0].count, sizeof *changes);
	struct mean change = {0};
	size_t count = 0;

	while (a < sides[0].at + sides[0].count && b < sides[1].at + sides[1].count)
		if (turn_of(a) < turn_of(b))
			a++;
		else if (turn_of(a) > turn_of(b))
			b++;
		else
			changes[count++] =
			    cost_of(scale, b++->value) - cost_of(scale, a++->value);
	if (count >= FEWEST_FOR_INTERVAL)
		change = trimmed_mean(changes, count, count / 5);
	free(changes);
	return (struct look){base_cost, base_cost + change.value, change};
}

static double margin_of(struct mean change, const struct question *asked)
{
	return student_t(0.05, change.freedom) * sqrt(change.variance) + asked->drift;
}

/*
 * The one threshold rule. A row is the same if its interval lies within the threshold.
 * It has changed if its figure moved by the threshold, and surely by over half of it.
 */
static struct judgement judge_look(struct look look, struct scale scale,
                                   const struct question *asked)
{
	const double shown = look.new - look.base, base = value_of(scale, look.base),
	             new = value_of(scale, look.new);
	struct judgement found = {VERDICT_UNTESTED, {base, new}, .bounds = {NAN, NAN}};

	if (look.change.freedom == 0)
		return found;
	const double margin = margin_of(look.change, asked),
	             ends[2] = {fmin(look.change.value - margin, shown),
	                        fmax(look.change.value + margin, shown)};
	const double low = expm1(scale.sign * ends[scale.sign < 0]),
	             high = expm1(scale.sign * ends[scale.sign > 0]);
	const double sure =
	    log1p(asked->threshold) / 2 + asked->drift +
	    student_t(asked->risk, look.change.freedom) * sqrt(look.change.variance);

	if (base > 0)
		found.bounds =
		    (struct interval){fmax(low * (1 + scale.offset / base), -1),
		                      high * (1 + scale.offset / base)};
	found.reach = fmax(expm1(sure), asked->threshold);
	if (low > -asked->threshold && high < asked->threshold)
		found.verdict = VERDICT_SAME;
	else if (fabs(expm1(scale.sign * shown)) >= asked->threshold &&
	         copysign(1, shown) * look.change.value > sure)
		found.verdict = shown > 0 ? VERDICT_WORSE : VERDICT_BETTER;
	else
		found.verdict = VERDICT_UNCLEAR;
	return found;
}

static struct judgement judge_typical(const struct sample samples[2], struct scale scale,
                                      const struct question *asked)
{
	const struct side sides[2] = {side_of(samples[0], scale, asked->quantile, false),
	                              side_of(samples[1], scale, asked->quantile, false)};
	struct look look = compare_runs(sides, round_variance(sides, 2, asked), asked);

	if (asked->paired) {
		const struct look pairs = compare_pairs(samples, scale, look.base);

		look = pairs.change.freedom > 0
		           ? pairs
		           : (struct look){look.base, look.new, {0, 0, 0}};
	}
	free(sides[0].runs);
	free(sides[1].runs);
	return judge_look(look, scale, asked);
}

/* Its verdict is "same" where it has nothing to say against the typical rounds. */
static struct judgement judge_total(const struct sample samples[2], struct scale scale,
                                    const struct question *asked)
{
	const struct side sides[2] = {side_of(samples[0], scale, 0, true),
	                              side_of(samples[1], scale, 0, true)};
	/* A rare cost widens its own side's spread, and would hide in it. */
	const double steadier = fmin(round_variance(&sides[0], 1, asked),
	                             round_variance(&sides[1], 1, asked));
	const struct mean plain = compare_runs(sides, steadier, asked).change;
	struct judgement found = judge_look(
	    compare_runs(sides, round_variance(sides, 2, asked), asked), scale, asked);

	found.by_total = true;
	if (found.verdict == VERDICT_UNCLEAR &&
	    fabs(plain.value) < log1p(asked->threshold) + margin_of(plain, asked))
		found.verdict = VERDICT_SAME;
	free(sides[0].runs);
	free(sides[1].runs);
	return found;
}

struct judgement find_verdict(struct sample base, struct sample new,
                              struct question asked)
{
	const struct sample samples[2] = {base, new};
	const struct scale scale = scale_for(samples, &asked);
	const struct judgement typical = judge_typical(samples, scale, &asked);

	/* A figure that stands for a whole run does not tell its total. */
	if (typical.verdict == VERDICT_WORSE || typical.verdict == VERDICT_UNTESTED ||
	    base.at->error > 0 || new.at->error > 0)
		return typical;
	/* A total holds the slow rounds too, which no reading vouches for. */
	if (asked.noise == NOISE_OF_CORE)
		asked.noise = NOISE_OF_MACHINE;
	const struct judgement total = judge_total(samples, scale, &asked);

	if (total.verdict == VERDICT_WORSE ||
	    (typical.verdict == VERDICT_SAME && total.verdict != VERDICT_SAME))
		return total;
	return typical;
}

double change_between(double base, double new)
{
	return new == base ? 0 : base > 0 ? new / base - 1 : INFINITY;
}

double spread_of_rounds(struct sample sample)
{
	const struct scale scale = {1, 0};
	const struct side side = side_of(sample, scale, 0, false);
	double sum = 0;

	for (size_t i = 0; i < side.count; i++)
		sum += side.runs[i].spread / (double)side.count;
	free(side.runs);
	return sum;
}
