/* The counters that changed with a row, beyond their own noise. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/causes.h"
#include "report/mail.h"

#define LEAST_CHANGE 0.05 /* as a share of the smaller count */
#define CHANCE_EVENTS 4   /* standard errors, within one span */
#define FEWEST_TIMED_ROUNDS 3
#define SEVERAL_TICKS_NS 4e7

struct side {
	const struct causes *causes;
	const struct metric *metric;
	double cost; /* the row's */
	struct counters *rounds;
	size_t count;
};

/* A counter on one side, for one unit of the row. Its units are 0 if it is unknown. */
struct level {
	double median, units;
	struct interval bounds;
};

static struct side side_of(const struct results *results, uint32_t metric,
                           uint32_t config, double value)
{
	const struct causes *all = &results->causes;
	struct side side = {all, &results->metrics[metric],
	                    .cost = unit_cost(&results->metrics[metric], value)};

	for (uint32_t i = 0; i < all->counters_count; i++)
		if (all->counters[i].metric == metric &&
		    results->runs[all->counters[i].run].config == config)
			*PUSH(side.rounds, side.count) = all->counters[i];
	keep(side.rounds);
	return side;
}

/* The sum of the round's counters that match. Those that were 0 are not stored. */
static double count_in(const struct causes *causes, const struct counters *round,
                       const char *patterns)
{
	double sum = 0;

	for (uint32_t i = round->first; i < round->first + round->count; i++)
		if (matches_any(causes->counter_names.words[causes->counts[i].name],
		                patterns))
			sum += causes->counts[i].each;
	return sum;
}

/*
 * Events are for one unit, or else for each ns. The tick splits time, so that needs
 * several ticks, and only its share of the row's figure is known.
 */
static struct level level_of(struct side side, const char *name, bool by_time)
{
	const bool is_time = matches_any(name, "*_ns"),
	           timed = is_timed(side.metric->unit);
	double *numbers = allocate(side.count, sizeof *numbers), units = 0;
	struct level level = {0};
	size_t count = 0;

	for (size_t i = 0; i < side.count; i++) {
		const struct counters *round = &side.rounds[i];
		const double cost = unit_cost(side.metric, round->value);

		if (is_time &&
		    (!timed || count_in(side.causes, round, "*_ns") * round->units <
		                   SEVERAL_TICKS_NS))
			continue;
		numbers[count++] =
		    count_in(side.causes, round, name) * (is_time   ? side.cost / cost
		                                          : by_time ? 1 / cost
		                                                    : 1);
		units += round->units;
	}
	sort_numbers(numbers, count);
	if (count >= (timed ? FEWEST_TIMED_ROUNDS : 1))
		level =
		    (struct level){sorted_median(numbers, count), units / (double)count,
		                   sorted_median_interval(numbers, count)};
	free(numbers);
	return level;
}

/* 1 or -1 if the intervals lie well apart; else 0. */
static int way_of(struct level base, struct level new)
{
	if (base.units == 0 || new.units == 0)
		return 0;
	return (new.bounds.low > (1 + LEAST_CHANGE) * base.bounds.high) -
	       (base.bounds.low > (1 + LEAST_CHANGE) * new.bounds.high);
}

static const char *counter_phrase(const char *name)
{
	static const char *const phrases[][2] = {
	    {"user_ns", "user time"},
	    {"system_ns", "system time"},
	    {"faults", "page faults"},
	    {"switches", "voluntary switches"},
	    {"address_space_switches", "address-space switches"},
	    {"all.huge_faults", "huge-page faults"},
	    {"all.huge_fallbacks", "huge pages refused"},
	    {"all.huge_splits", "huge pages split"},
	    {"all.migrations", "pages migrated"},
	    {"all.numa_faults", "NUMA hint faults"},
	    {"all.tlb_shootdowns", "TLB shootdowns"},
	    {"all.reschedules", "reschedule interrupts"},
	    {"all.remote_calls", "function-call interrupts"},
	};
	const struct words words =
	    split_words(name + (starts_with(name, "all.") ? strlen("all.") : 0), "_");

	for (size_t i = 0; i < COUNT(phrases); i++)
		if (!strcmp(name, phrases[i][0]))
			return phrases[i][1];
	return kept("%.30s", join_words(&words, " "));
}

static const char *moved_text(const char *name, double base, double new)
{
	const bool is_time = matches_any(name, "*_ns");
	const struct unit unit = unit_for(is_time ? "ns" : "count", fmax(base, new));
	/* Beside whole events, a stray one in hundreds of operations reads as 0. */
	const double slight = fmax(base, new) >= 1 ? 0.005 : 0;

	return kept("%s%s %s -> %s%s", starts_with(name, "all.") ? "machine-wide " : "",
	            counter_phrase(name), amount_text(base < slight ? 0 : base, unit),
	            amount_text(new < slight ? 0 : new, unit),
	            is_time ? kept(" %s", unit.name) : "");
}

/* 0 if it did not move. Events outweigh times, and the case's own the machine's. */
static double weight_of(const struct side sides[2], const char *name)
{
	const bool is_time = matches_any(name, "*_ns");
	const bool is_shared = matches_any(name, "all.* forced_switches");
	const struct level base = level_of(sides[0], name, false),
	                   new = level_of(sides[1], name, false);
	const double change = fabs(new.median - base.median);
	const int way = way_of(base, new);

	/* A few events in a span explain nothing, however often they recur. */
	if (!way || (!is_time && change < CHANCE_EVENTS * sqrt(base.median / base.units +
	                                                       new.median / new.units)))
		return 0;
	/* The hardware's counters are never 0: where absent, they were not read. */
	if (matches_any(name, "*cycles instructions user_instructions *cache_misses") &&
	    fmin(base.bounds.low, new.bounds.low) == 0)
		return 0;
	/* What comes at a steady rate rises with any slowdown, and is no cause of it. */
	if (is_shared && is_timed(sides->metric->unit) &&
	    way != way_of(level_of(sides[0], name, true), level_of(sides[1], name, true)))
		return 0;
	return is_time ? change / (change + sides[0].cost)
	               : 2 - is_shared + change / (base.median + new.median);
}

struct moved_counters moved_counters(const struct results *results,
                                     const struct comparison *comparison,
                                     const struct change *change)
{
	const struct dictionary *names = &results->causes.counter_names;
	const struct side sides[2] = {
	    side_of(results, change->metric, comparison->base, change->base.figure),
	    side_of(results, change->metric, comparison->new, change->new.figure)};
	struct part *moved = allocate(names->count, sizeof *moved);
	struct moved_counters found = {0};
	const bool one_system = config_env(results, comparison->base, "os") ==
	                        config_env(results, comparison->new, "os");

	/* Another system may have no machine-wide counter of that name at all. */
	for (uint32_t i = 0; i < names->count; i++) {
		moved[i].name = names->words[i];
		if (one_system || !starts_with(moved[i].name, "all."))
			moved[i].amount = weight_of(sides, moved[i].name);
	}
	for (size_t i = 0, count = sort_parts(moved, names->count); i < count; i++) {
		const char *name = moved[i].name;
		const double base = level_of(sides[0], name, false).median,
		             new = level_of(sides[1], name, false).median;

		add_word(&found.texts, moved_text(name, base, new));
		if (!i) {
			found.first = name;
			found.size = fabs(new - base) / (1 + sides[0].cost);
		}
	}
	free(moved);
	return found;
}
