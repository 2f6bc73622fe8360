/* Handing over through System V semaphores. */
#include <sys/sem.h>

#include "probe.h"

static int set;

static void change(unsigned short which, short by)
{
	MUST(semop(set, &(struct sembuf){.sem_num = which, .sem_op = by}, 1));
}

/* Waits for one semaphore and raises the other, in one call. */
static void pass_on(unsigned short from)
{
	MUST(semop(set, (struct sembuf[]){{from, -1, 0}, {!from, 1, 0}}, 2));
}

REPEAT(run, (change(0, 1), change(1, -1)))
REPEAT(follow, (change(0, -1), change(1, 1)))
REPEAT(run_paired, pass_on(1))
REPEAT(follow_paired, pass_on(0))

static void set_up(void)
{
	set = MUST_OR_SKIP(semget(IPC_PRIVATE, 2, 0600), "System V semaphores");
	probe_own_semaphores(set);
	if (probe_variant())
		change(1, 1);
	probe_rival(probe_variant() ? follow_paired : follow);
	probe_per_op(2);
}

static const struct probe_case cases[] = {
    {"handoff", "semaphore hand-off",
     "One process raises a semaphore and the other wakes: half a round trip.", set_up,
     run, .detail = "cpus=same", .full = "cpus=core,any"},
    {"paired", "semaphore wait + raise",
     "The same, but one semop both waits and raises. For lmbench's command line.", set_up,
     run_paired, .variant = 1, .detail = "cpus=any", .full = "cpus=any",
     .flags = ON_REQUEST},
};

PROBE("lat_sem", "The cost of System V semaphores.", THREADS, LATENCY, PAIR, CASES(cases))
