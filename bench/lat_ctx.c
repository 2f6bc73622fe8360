/* The cost of a context switch: a token goes round a ring of processes. */
#include "work/memory.h"

static uint64_t procs, size, token;
static int from = -1, to = -1;
static void *working_set;

static void new_working_set(void)
{
	working_set = memset(xcalloc(size, 1), 1, size);
}

static void take_token(void)
{
	xread(from, &token, sizeof token);

	uint64_t sum = sum_words(working_set, size);

	KEEP(sum);
	token++;
}

static void go_round(uint64_t n)
{
	while (n--) {
		const uint64_t sent = token;

		xwrite(to, &token, sizeof token);
		take_token();
		PROVE(token - sent == procs, "the token missed a process");
	}
}

/* Puts a new process between the last one and us. */
static void widen_ring(void)
{
	const int first = to;
	int next[2];

	MUST(pipe(next));
	to = next[1];
	if (!probe_fork())
		for (new_working_set();; xwrite(to, &token, sizeof token))
			take_token();
	xclose(from);
	xclose(to);
	from = next[0];
	to = first;
	procs++;
}

/* The overhead was timed apart, so it is brought to the ring's clock speed. */
static struct calm calm_switch(struct calm ring, struct calm alone)
{
	if (alone.value == 0 || ring.value == 0 ||
	    !is_same_level(alone.level, ring.level))
		return (struct calm){0};
	ring.value = ring.value / (double)procs - alone.value * alone.mhz / ring.mhz;
	return ring;
}

static void measure(void)
{
	const uint64_t wanted = procs;
	int ends[2];

	probe_need_memory(wanted * (size + 256 * KIB));
	MUST(pipe(ends));
	from = ends[0];
	to = ends[1];
	new_working_set();
	procs = 1;

	const struct tally alone = probe_time(go_round, 0.25);

	while (procs < wanted)
		widen_ring();

	const struct tally ring = probe_time(go_round, 1);
	const double overhead = alone.ns / (double)alone.ops;
	const double hop = ring.ns / (double)(ring.ops * procs);

	PROVE(!ring.switches || ring.switches >= ring.ops / 2,
	      "the kernel counted too few switches");
	probe_span_units((double)(ring.ops * procs));
	probe_report((struct figure){
	    .value = hop - overhead,
	    .resolution = hop / 20,
	    .calm = calm_switch(ring.calm, alone.calm),
	    .spread = hop > overhead ? ring.spread * hop / (hop - overhead) : 0});
	probe_report((struct figure){"overhead", "overhead", overhead, .role = DETAIL,
	                             .spread = alone.spread, .calm = alone.calm});
}

static const struct probe_param params[] = {
    {"procs", "processes in the ring", PARAM_COUNT, &procs, "2", .positional = true,
     .min = 2, .max = 4096, .phrase = "%s procs"},
    {"size", "what each process reads on its turn; in KiB if bare", PARAM_SIZE, &size,
     "0", 's', .bare_unit = KIB},
};

static const struct probe_case cases[] = {
    {"switch", "switch",
     "One hop of the token, less the overhead: the pipe calls and the reading, timed in "
     "a ring of one. Refilling the cache after a switch counts.",
     .measure = measure,
     .headline = "procs=2,8/size=0k/cpus=same procs=16/size=64k/cpus=same",
     .detail = "procs=2,8,16/size=0k,16k,64k/cpus=same",
     .full = "procs=2..64/size=0k,4k..256k*4/cpus=same", .axes = "procs,size",
     .cost_ms = 50},
};

PROBE("lat_ctx", "The cost of switching between processes.", SWITCHES, LATENCY,
      COPIES | DIFFERENCE, CASES(cases), PARAMS(params))
