#include "work/further.h"

#include "stats/stats.h"

/* Gaps between looks at the clock, unlike loop counts, do not follow the CPU's speed. */
enum { GAP_NS = 2000 };

static struct soaker {
	_Alignas(128) atomic_uint lost_us;
	atomic_bool spinning;
} * soakers;
static int count;

static _Noreturn void soak(int which, bool lowest_priority)
{
	uint64_t lost = 0;

	os_pin(&cpus->at[which].id, 1);
	if (lowest_priority)
		MUST(setpriority(PRIO_PROCESS, 0, 19));
	soakers[which].spinning = true;
	for (uint64_t last = now_ns(), now;; last = now) {
		now = now_ns();
		if (now - last > GAP_NS)
			soakers[which].lost_us = (unsigned)((lost += now - last) / 1000);
	}
}

void soakers_start(int most, bool lowest_priority)
{
	count = cpus->count < most ? cpus->count : most;
	soakers = xshared((uint64_t)count * sizeof *soakers);
	for (int i = 0; i < count; i++)
		if (!probe_fork())
			soak(i, lowest_priority);
	for (int i = 0; i < count; i++)
		WAIT_UNTIL(soakers[i].spinning);
}

static double lost_ns(void)
{
	double lost = 0;

	for (int i = 0; i < count; i++)
		lost += 1e3 * soakers[i].lost_us;
	return lost;
}

/* In CPUs. */
static double loss_at_rest(unsigned ms)
{
	const double lost = lost_ns(), start = (double)now_ns();

	usleep(ms * 1000);
	return (lost_ns() - lost) / ((double)now_ns() - start);
}

struct loss soakers_loss(void (*work)(void), unsigned rest_ms)
{
	double rests[4] = {loss_at_rest(rest_ms), loss_at_rest(rest_ms),
	                   loss_at_rest(rest_ms)};
	const double before = lost_ns(), start = (double)now_ns();

	work();

	const double lost = lost_ns() - before, span = (double)now_ns() - start;

	rests[3] = loss_at_rest(rest_ms);

	const double usual = sort_for_median(rests, COUNT(rests)) * span;

	return (struct loss){lost - usual, (rests[2] - rests[0] + 0.002) * span, usual,
	                     count * span};
}
