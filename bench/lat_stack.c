/* The cost of a thread whose stack is new. */
#include <sys/resource.h>

#include "probe.h"

/* The usual default on Linux, and room for huge pages. */
enum { STACK = 8 * MIB };

static uint64_t count, waiting;
static bool released;
static pthread_t *threads;
static char **stacks; /* only if libc would use its old ones again */
static pthread_attr_t attributes;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t all_here = PTHREAD_COND_INITIALIZER,
                      release = PTHREAD_COND_INITIALIZER;

static void *stay(void *unused)
{
	MUST_ZERO(pthread_mutex_lock(&lock));
	if (++waiting == count)
		MUST_ZERO(pthread_cond_signal(&all_here));
	while (!released)
		MUST_ZERO(pthread_cond_wait(&release, &lock));
	MUST_ZERO(pthread_mutex_unlock(&lock));
	return unused;
}

OPERATION(start_all_and_join)
{
	waiting = 0;
	released = false;
	for (uint64_t i = 0; i < count; i++) {
		if (stacks) {
			stacks[i] = xprivate(STACK);
			MUST_ZERO(pthread_attr_setstack(&attributes, stacks[i], STACK));
		}
		const int error = pthread_create(&threads[i], &attributes, stay, NULL);

		if (error)
			skip("cannot start %" PRIu64 " threads: %s", count,
			     strerror(error));
	}
	MUST_ZERO(pthread_mutex_lock(&lock));
	while (waiting < count)
		MUST_ZERO(pthread_cond_wait(&all_here, &lock));
	released = true;
	MUST_ZERO(pthread_mutex_unlock(&lock));
	MUST_ZERO(pthread_cond_broadcast(&release));
	for (uint64_t i = 0; i < count; i++) {
		MUST_ZERO(pthread_join(threads[i], NULL));
		if (stacks)
			xmunmap(stacks[i], STACK);
	}
}

static bool has_new_stacks(uint64_t faults, uint64_t ops)
{
	return faults >= ops * count / 2;
}

static void set_up(void)
{
	struct rusage before, after;

	probe_need_memory(count * max_u64(os_huge_page_size(), 64 * KIB));
	threads = xcalloc(count, sizeof(pthread_t));
	MUST_ZERO(pthread_attr_init(&attributes));
	MUST_ZERO(pthread_attr_setstacksize(&attributes, STACK));
	probe_per_op((double)count);
	start_all_and_join(1);
	MUST(getrusage(RUSAGE_SELF, &before));
	start_all_and_join(1);
	MUST(getrusage(RUSAGE_SELF, &after));
	if (!has_new_stacks((uint64_t)(after.ru_minflt - before.ru_minflt), 1))
		stacks = xcalloc(count, sizeof *stacks);
}

static void check_faults(struct tally *tally)
{
	if (!has_new_stacks(tally->minor_faults, tally->ops))
		skip("too few page faults for new stacks");
	if (stacks)
		tally->note = "libc keeps old stacks, so the probe maps new ones itself";
}

static const struct probe_param params[] = {
    {"alive", "threads alive at once", PARAM_COUNT, &count, "64", 'n', .min = 1,
     .max = 100000, .phrase = "%s alive"},
};

static const struct probe_case cases[] = {
    {"fresh", "thread, new stack",
     "Threads with 8m stacks start on one CPU, wait until all have, and are joined: per "
     "thread. If libc keeps that many stacks, the probe maps its own.",
     set_up, start_all_and_join, check_faults, .headline = "alive=64",
     .full = "alive=256",
     .guards = "huge pages in stacks, and costs that grow with the number of threads"},
};

PROBE("lat_stack", "The cost of starting many threads that stay alive.", THREADS, LATENCY,
      CASES(cases), PARAMS(params))
