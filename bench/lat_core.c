/* A cache line's round trip between two CPUs. */
#include "probe/cpus.h"

static uint64_t from, to;
static char pairs[32 * 32 * 12];
static struct {
	_Alignas(256) atomic_uint ball; /* odd on its way out */
	_Alignas(256) char alone;
} line;

static void wait_and_pass(unsigned expected)
{
	while (atomic_load_explicit(&line.ball, memory_order_acquire) != expected)
		;
	atomic_store_explicit(&line.ball, expected + 1, memory_order_release);
}

static void answer(void)
{
	if (probe_variant())
		probe_move_to((int)to);
	for (unsigned expected = 1;; expected += 2)
		wait_and_pass(expected);
}

static void set_up(void)
{
	if (probe_variant() && (from == to || probe_copy()))
		skip("needs two different CPUs, from= and to=, and no -P");
	if (probe_variant())
		probe_move_to((int)from);
	probe_peer_thread(answer);
}

static void run(uint64_t n)
{
	static unsigned expected;

	for (; n; n--, expected += 2)
		wait_and_pass(expected);
}

/* A few CPUs stand for a large machine, so the matrix has a bounded size. */
static void list_pairs(void)
{
	static struct os_cpu sample[OS_MAX_CPUS];

	memcpy(sample, cpus->at, (size_t)cpus->count * sizeof *sample);

	const int count =
	    sample_cpus(sample, cpus->count, probe_profile() == FULL ? 32 : 6);

	for (int a = 0; a < count; a++)
		for (int b = a + 1; b < count; b++)
			append(pairs, sizeof pairs, "%sfrom=%d/to=%d", *pairs ? " " : "",
			       sample[a].id, sample[b].id);
	if (probe_typed("from") || probe_typed("to"))
		probe_choose("pair");
}

static const struct probe_param params[] = {
    {"from", "one CPU", PARAM_COUNT, &from, .max = OS_MAX_CPUS, .cases = "pair",
     .phrase = "CPU %s"},
    {"to", "the other", PARAM_COUNT, &to, .max = OS_MAX_CPUS, .cases = "pair",
     .phrase = "to %s"},
};

static const struct probe_case cases[] = {
    {"rtt", "cache line round trip",
     "Two spinning threads take turns to write one word. No headline: a host moves a "
     "guest's CPUs between cores that share a cache and cores that don't, which "
     "changes this fivefold, whatever the kernel.",
     set_up, run, .detail = "cpus=core", .flags = PAIR | SPINS},
    {"pair", "cache line ping-pong",
     "The same as a matrix, over 6 CPUs that stand for the topology; 32 in the full "
     "profile.",
     set_up, run, .variant = true, .detail = pairs, .axes = "from,to"},
};

PROBE("lat_core", "The latency between CPUs.", "76 Memory latency", LATENCY, CASES(cases),
      PARAMS(params), .prepare = list_pairs)
