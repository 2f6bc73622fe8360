/* A probe that misbehaves on request, for the tests of the library. */
#include <math.h>
#include <signal.h>

#include "work/files.h"

static uint64_t size, count;

REPEAT(work, MUST(getppid()))

static void crash(void)
{
	abort();
}

static void hang(void)
{
	for (;;)
		pause();
}

static void tell_pid(void)
{
	dprintf(STDERR_FILENO, "pid %ld\n", (long)getpid());
}

static void tell_pid_and_hang(void)
{
	tell_pid();
	hang();
}

static void litter_and_hang(void)
{
	make_file("litter", size);
	probe_peer(tell_pid_and_hang);
	tell_pid_and_hang();
}

static void lose_peer(void)
{
	probe_peer(tell_pid);
	hang();
}

static void refuse(void)
{
	skip("not today");
}

static void report_fixed(void)
{
	static const double values[] = {1500, 0, -1, NAN, INFINITY};

	probe_report((struct figure){"rate", "rate", 10, .unit = BANDWIDTH});
	probe_report((struct figure){"small", "small", -3, .resolution = 2});
	probe_report((struct figure){.value = values[count]});
}

static void report_by_copy(void)
{
	tell_pid();
	probe_report((struct figure){.value = 1000.0 * (probe_copy() + 1)});
}

/* Copy 0 is ready long before the others: it must not be timed alone. */
static void arrive_late(void)
{
	if (probe_copy())
		usleep(400000);
	dprintf(STDERR_FILENO, "ready\n");
}

static void tell_finished(struct tally *tally)
{
	dprintf(STDERR_FILENO, "finished after %" PRIu64 "\n", tally->ops);
}

static const struct probe_param params[] = {
    {"size", "a size", PARAM_SIZE, &size, "4k", 's', .bare_unit = KIB, .memory = 1},
    {"count", "a count", PARAM_COUNT, &count, .positional = true, .max = 4},
};

static const struct probe_case cases[] = {
    {"fixed", "fixed", .measure = report_fixed, .flags = COPIES},
    {"sweep", "sweep", .run = work, .headline = "size=64m", .detail = "size=4k..16k+",
     .full = "size=1m", .axes = "size"},
    {"slowing", "slowing", .measure = report_by_copy,
     .flags = COPIES | THREAD_SAFE | ON_REQUEST},
    {"pair", "pair", .run = work, .flags = PAIR | ON_REQUEST},
    {"late", "late", NULL, arrive_late, work, tell_finished, .flags = ON_REQUEST},
    {"crash", "crash", NULL, crash, work, .flags = ON_REQUEST},
    {"hang", "hang", NULL, litter_and_hang, work, .flags = ON_REQUEST | FILES},
    {"lonely", "lonely", NULL, lose_peer, work, .flags = ON_REQUEST},
    {"refuse", "refuse", NULL, refuse, work, .flags = ON_REQUEST},
};

PROBE("specimen", "Misbehaves on request.", "1 Tests", LATENCY, CASES(cases),
      PARAMS(params))
