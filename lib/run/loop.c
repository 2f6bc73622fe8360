/* The one loop of run, ab and ab --check: pick a job, run it on each side, record it. */
#include <math.h>
#include <unistd.h>

#include "run/measurement.h"
#include "run/process.h"
#include "stats/stats.h"

enum { SECONDS_BETWEEN_LINES = 15 };

static const char *time_left(const struct measurement *run)
{
	const unsigned long seconds = (unsigned long)seconds_left(&run->schedule) + 1;

	/* The plan's guesses are for this machine, and far too low for a guest. */
	if (run->records->side->executor->rounds && run->highest_round < 2)
		return "in the first round";
	return seconds < 100
	           ? kept("about %lu s left", seconds)
	           : kept("about %lu min %lu s left", seconds / 60, seconds % 60);
}

static void show_progress(const struct measurement *run, double *shown_at)
{
	const bool overwrites = isatty(STDERR_FILENO);

	if (run->limit ||
	    seconds_now() < *shown_at + (overwrites ? 1 : SECONDS_BETWEEN_LINES))
		return;
	*shown_at = seconds_now();
	fprintf(stderr, overwrites ? "%-30s\r" : "%s\n", time_left(run));
}

/*
 * A job's sides are shuffled, and that order rotates until each has had each place.
 * So whatever favours a place, such as a warm cache, favours no side.
 */
static void order_sides(struct measurement *run, const struct job *job, size_t earlier,
                        struct record *order[MAX_SIDES])
{
	const size_t count = run->sides;
	uint64_t seed =
	    run->seed ^ (uint64_t)hash_of(job->names.at[0]) << 32 ^ earlier / count;
	size_t shuffle[MAX_SIDES] = {0};

	for (size_t i = 0; i < count; i++) {
		const size_t other = (size_t)random_below(&seed, i + 1);

		shuffle[i] = shuffle[other];
		shuffle[other] = i;
	}
	for (size_t i = 0; i < count; i++)
		order[i] = &run->records[shuffle[(i + earlier) % count]];
}

static void begin_round(struct measurement *run, uint32_t round)
{
	for (size_t i = 0; i < run->sides && run->round; i++) {
		struct executor *executor = run->records[i].side->executor;

		if (executor->end_round)
			executor->end_round(executor);
	}
	run->round = round;
	run->highest_round = (uint32_t)max_u64(run->highest_round, round);
}

/* All sides get the same job and round, as the verdict pairs their values by round. */
static bool take_turn(struct measurement *run, size_t index)
{
	const struct job *job = &run->plan.jobs.at[index];
	const uint32_t round = run->schedule.jobs[index].done + 1;
	const size_t at_once = run->records->side->executor->concurrent ? run->sides : 1;
	const double began = seconds_now();
	struct record *order[MAX_SIDES] = {0};
	uint32_t readings = 0, undisturbed = 0;
	bool going = true;

	if (round != run->round)
		begin_round(run, round);
	order_sides(run, job, round - 1, order);
	for (size_t first = 0; going && first < run->sides; first += at_once) {
		for (size_t i = first; i < first + at_once; i++)
			record_start(order[i], job, round);
		for (size_t i = first; i < first + at_once; i++) {
			going &= record_finish(order[i]);
			readings += order[i]->readings;
			undisturbed += order[i]->undisturbed;
		}
	}
	count_round(&run->schedule, index, seconds_now() - began);
	if (readings)
		count_readings(&run->schedule, index, undisturbed == readings);
	return going;
}

static bool names_any(const struct job *job, const struct words *cases)
{
	for (const char **name = job->names.at; *name; name++)
		if (has_word(cases, *name))
			return job->class != JOB_CONTROL;
	return false;
}

/*
 * Gives a quarter more to the jobs with an unclear row, so that the verdict is asked for
 * ever less often. Only a guest's job can have fewer rounds than pairs need: those may
 * show that it is the same, but a change could be the luck of a count with two levels.
 * Pairs need no controls. False if more rounds cannot matter.
 */
static bool extend(struct measurement *run, bool late)
{
	const struct findings findings = find_verdicts(run);
	const bool settled = late || (run->options.check && findings.bad);
	struct schedule *schedule = &run->schedule;

	schedule->seconds = 0;
	for (size_t i = 0; i < schedule->count; i++) {
		const struct job *job = &run->plan.jobs.at[i];
		struct allotment *rounds = &schedule->jobs[i];
		const bool open = names_any(job, &findings.open);
		uint32_t wanted =
		    open && !settled ? rounds->done + rounds->done / 4 + 1 : 0;

		if (rounds->done < FEWEST_FOR_INTERVAL &&
		    (open || names_any(job, &findings.changed)))
			wanted = FEWEST_FOR_INTERVAL;
		rounds->fewest = rounds->most =
		    (uint32_t)min_u64(wanted, run->last_round);
	}
	return next_job(schedule) != NO_JOB;
}

bool run_loop(struct measurement *run)
{
	/* A guest's round is finished, since a row needs every one of its few. */
	const bool ends_on_time = !run->records->side->executor->rounds;
	double shown_at = seconds_now();
	const double deadline = run->limit ? shown_at + run->limit : INFINITY;

	if (run->limit)
		fprintf(stderr, "Measuring until it is decided, for at most %u s\n",
		        run->limit);
	else
		fprintf(stderr, "Measuring: profile %s, %s\n",
		        run->settings->text[KEY_PROFILE], time_left(run));
	while (!ends_on_time || seconds_now() <= deadline) {
		const size_t job = next_job(&run->schedule);

		show_progress(run, &shown_at);
		if (job != NO_JOB && !take_turn(run, job))
			return false;
		if (job == NO_JOB &&
		    !(run->last_round && extend(run, seconds_now() > deadline)))
			break;
	}
	if (isatty(STDERR_FILENO))
		fprintf(stderr, "%30s\r", "");
	return !stop_signal;
}
