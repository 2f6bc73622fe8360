/* A round trip of wake-ups through a futex. */
#include "probe.h"

static atomic_uint turn;

static void pass_and_wait(unsigned other)
{
	turn = other;
	MUST(os_futex_wake(&turn));
	while (turn == other)
		MUST(os_futex_wait(&turn, other));
}

static void answer(void)
{
	while (!turn)
		MUST(os_futex_wait(&turn, 0));
	for (;;)
		pass_and_wait(0);
}

static void set_up(void)
{
	MUST_OR_SKIP(os_futex_wake(&turn), "futex");
	probe_peer_thread(answer);
}

REPEAT(run, pass_and_wait(1))

static const struct probe_case cases[] = {
    {"rtt", OS_FUTEX " round trip",
     "Two threads wake each other in turn, without spinning. On two CPUs, an answer can "
     "come before the sleep.",
     set_up, run, .headline = "cpus=same", .detail = "cpus=core,any"},
};

PROBE("lat_futex", "The cost of a futex wake-up.", THREADS, LATENCY, PAIR, CASES(cases))
