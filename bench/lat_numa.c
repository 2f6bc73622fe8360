/* Main memory on this CPU's node, and on another. */
#include "work/memory.h"

static uint64_t size;
static char *buffer;

static volatile uint64_t sum;

REPEAT(read_all, sum = sum_words(buffer, size))

/* The first CPU on another node than ours, or NULL. */
static const struct os_cpu *remote_cpu(void)
{
	for (int i = 0; i < cpus->count; i++)
		if (cpus->at[i].node != cpus->at->node)
			return &cpus->at[i];
	return NULL;
}

static void measure(void)
{
	const struct os_cpu *owner = probe_variant() ? remote_cpu() : cpus->at;

	if (!owner)
		skip("needs CPUs on two NUMA nodes");
	if (!beyond_caches(machine_caches(), size))
		skip("%s is not beyond the caches", size_text(size).s);
	os_keep_pages_on_node();
	probe_move_to(owner->id);
	buffer = touched_buffer(size, LARGEST_PAGES);
	probe_move_to(cpus->at->id);
	probe_report((struct figure){.value = load_latency(buffer, size)});

	const struct tally reading = probe_time(read_all, 1);

	probe_report((struct figure){"read", "read",
	                             (double)(reading.ops * size) * 1e3 / reading.ns,
	                             BANDWIDTH, .role = BESIDE});
	MUST_OR_SKIP(os_node_of(buffer), "way to ask where a page is");
	for (uint64_t at = 0; at < size; at += size / 16)
		if (os_node_of(buffer + at) != owner->node)
			skip("the memory did not stay on the node that touched it");
}

/* On one node, the remote row's skip says all that there is to say. */
static struct probe_case cases[] = {
    {"local", "local node", "A random chain's latency, and the read bandwidth.",
     .measure = measure, .cost_ms = 300},
    {"remote", "remote node", "The same, in memory first touched from another node.",
     .measure = measure, .variant = true, .cost_ms = 300},
};

static void prepare(void)
{
	if (!remote_cpu())
		cases[0].flags = ON_REQUEST;
}

static const struct probe_param params[] = {
    {"size", "working set", PARAM_SIZE, &size, "MEM", .min = MIB, .memory = 1},
};

PROBE("lat_numa", "Local against remote memory.", "77 Memory latency", LATENCY, SLOW,
      CASES(cases), PARAMS(params), .prepare = prepare)
