#include "run/schedule.h"

#include <math.h>

#include "base/base.h"

static double cost_of(const struct allotment *job)
{
	return job->done ? job->spent / job->done : job->guess;
}

/* In all, if each job has this many seconds. */
static uint32_t rounds_at(const struct allotment *job, double share)
{
	const double fit = fmin(share / fmax(cost_of(job), 1e-9), job->most);

	return (uint32_t)fmax(fit, fmax(job->fewest, job->done));
}

static double seconds_at(const struct schedule *schedule, double share)
{
	double seconds = 0;

	for (size_t i = 0; i < schedule->count; i++)
		seconds +=
		    rounds_at(&schedule->jobs[i], share) * cost_of(&schedule->jobs[i]);
	return seconds;
}

/* The largest share with which the run ends in time. */
static double share_of(const struct schedule *schedule)
{
	double low = 0, high = schedule->seconds;

	while (high - low > 0.001) {
		const double middle = (low + high) / 2;

		*(seconds_at(schedule, middle) > schedule->seconds ? &high : &low) =
		    middle;
	}
	return low;
}

size_t next_job(struct schedule *schedule)
{
	const double share = share_of(schedule);
	const bool in_spell = schedule->is_calm && share > 0;
	double least = 1;
	size_t behind = NO_JOB;

	for (size_t i = 0; i < schedule->count; i++) {
		struct allotment *job = &schedule->jobs[i];
		const uint32_t rounds = rounds_at(job, share);
		const uint32_t done =
		    in_spell && job->takes_readings && job->done < job->most
		        ? job->undisturbed
		        : job->done;

		if (job->lot == 0)
			job->lot = random_unit(&schedule->seed);
		if (done < rounds && (done + job->lot) / rounds <= least) {
			least = (done + job->lot) / rounds;
			behind = i;
		}
	}
	return behind;
}

void count_round(struct schedule *schedule, size_t job, double seconds)
{
	schedule->jobs[job].done++;
	schedule->jobs[job].spent += seconds;
	schedule->jobs[job].lot = 0;
}

void count_readings(struct schedule *schedule, size_t job, bool undisturbed)
{
	struct allotment *rounds = &schedule->jobs[job];

	rounds->takes_readings = true;
	rounds->undisturbed += undisturbed;
	if (rounds->most > rounds->fewest && rounds->most_read)
		rounds->most = rounds->most_read;
	schedule->is_calm = undisturbed;
}

uint32_t most_rounds(const struct schedule *schedule)
{
	const double share = share_of(schedule);
	uint64_t most = 0;

	for (size_t i = 0; i < schedule->count; i++)
		most = max_u64(most, rounds_at(&schedule->jobs[i], share));
	return (uint32_t)most;
}

double seconds_left(const struct schedule *schedule)
{
	double left = seconds_at(schedule, share_of(schedule));

	for (size_t i = 0; i < schedule->count; i++)
		left -= schedule->jobs[i].spent;
	return fmax(left, 0);
}
