/* The cost of a mutex, and of handing over through a condition variable. */
#include "probe.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static uint64_t count;

static uint64_t add_one(void)
{
	MUST_ZERO(pthread_mutex_lock(&mutex));

	const uint64_t now = ++count;

	MUST_ZERO(pthread_mutex_unlock(&mutex));
	return now;
}

static void take_turn(uint64_t side)
{
	MUST_ZERO(pthread_mutex_lock(&mutex));
	while (count % 2 != side)
		MUST_ZERO(pthread_cond_wait(&changed, &mutex));
	count++;
	MUST_ZERO(pthread_mutex_unlock(&mutex));
	MUST_ZERO(pthread_cond_signal(&changed));
}

enum rival { ASLEEP, LOCKING, ANSWERING };

static void rival(void)
{
	for (const int kind = probe_variant();;)
		if (kind == LOCKING)
			add_one();
		else if (kind == ANSWERING)
			take_turn(1);
		else
			pause();
}

/* Even the free case has a second thread: without one, libc skips the atomics. */
static void set_up(void)
{
	probe_peer_thread(rival);
	probe_per_op(probe_variant() == ANSWERING ? 2 : 1);
}

static void lock(uint64_t n)
{
	const uint64_t first = add_one();
	uint64_t last = first;

	while (--n)
		last = add_one();
	probe_count(last - first + 1);
}

REPEAT(hand_off, take_turn(0))

static const struct probe_case cases[] = {
    {"free", "mutex lock + unlock", "With nobody else after it.", set_up, lock,
     .variant = ASLEEP},
    {"contended", "contended mutex",
     "Two threads that do nothing else: the time over both their turns.", set_up, lock,
     per_counted, .variant = LOCKING, .headline = "cpus=core",
     .flags = PAIR | CROWDED | SPINS},
    {"cond", "condition hand-off",
     "One thread signals, and the other wakes: half a round trip.", set_up, hand_off,
     .variant = ANSWERING, .headline = "cpus=same", .detail = "cpus=core,any",
     .flags = PAIR},
};

PROBE("lat_mutex", "The cost of pthread locks.", THREADS, LATENCY, CASES(cases))
