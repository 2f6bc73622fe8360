#include "work/soaker.h"

#include <sys/resource.h>

/* Gaps between looks at the clock, unlike loop counts, do not follow the CPU's speed. */
enum { GAP_NS = 2000 };

static struct soaker {
	_Alignas(128) atomic_uint lost_us;
	atomic_bool spinning;
} * soakers;
static const struct os_cpu *cpus;
static bool niced;
static int count, next;

static void soak(void)
{
	uint64_t lost = 0;

	os_pin(&cpus[next].id, 1);
	if (niced)
		MUST(setpriority(PRIO_PROCESS, 0, 19));
	soakers[next].spinning = true;
	for (uint64_t last = now_ns(), now;; last = now) {
		now = now_ns();
		if (now - last > GAP_NS)
			soakers[next].lost_us = (unsigned)((lost += now - last) / 1000);
	}
}

int soakers_start(int most, bool lowest_priority)
{
	niced = lowest_priority;
	cpus = probe_cpus(&count);
	count = count < most ? count : most;
	soakers = xshared((uint64_t)count * sizeof *soakers);
	for (next = 0; next < count; next++)
		probe_peer(soak);
	for (int i = 0; i < count; i++)
		WAIT_UNTIL(soakers[i].spinning);
	return count;
}

double soakers_lost_ns(void)
{
	double lost = 0;

	for (int i = 0; i < count; i++)
		lost += 1e3 * soakers[i].lost_us;
	return lost;
}
