/* A plain CPU load: finding primes by trial division. */
#include "work/crew.h"

static uint64_t threads, limit, ms, expected;

static void sieve(void)
{
	bool *composite = xcalloc(limit + 1, sizeof *composite);

	for (uint64_t n = 2; n <= limit; expected += !composite[n++])
		for (uint64_t at = n * n; !composite[n] && at <= limit; at += n)
			composite[at] = true;
}

static void count_primes(struct worker *worker)
{
	uint64_t primes = 0;

	(void)worker;
	for (uint64_t n = 2, divisor; n <= limit; n++) {
		for (divisor = 2; divisor * divisor <= n && n % divisor; divisor++)
			;
		primes += divisor * divisor > n;
	}
	PROVE(primes == expected, "the count of primes is wrong");
}

static void measure(void)
{
	crew_run((struct crew){threads, count_primes, .ms = ms});
	crew_report(RATE);
}

static const struct probe_param params[] = {
    THREADS_PARAM(threads, "4"),
    {"limit", "the largest number tried", PARAM_COUNT, &limit, "20000", .min = 2,
     .max = 10000000, .phrase = "to %s"},
    DURATION_PARAM(ms, "200"),
};

static const struct probe_case cases[] = {
    {"primes", "primes",
     "A request counts the primes up to the limit; a sieve checks it.", sieve,
     .measure = measure, .headline = "threads=4", .full = "threads=4/ms=5000",
     .full_ms = 5010, .cost_ms = 210},
};

PROBE("cpu_prime", "sysbench's CPU job, in our own code.", WORKLOADS, RATE,
      UNPINNED | SLOW, CASES(cases), PARAMS(params))
