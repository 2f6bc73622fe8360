/* --why: the supervisor samples a few passes of a point, and prints where time went. */
#include "probe/costs.h"
#include "probe/current.h"
#include "probe/span.h"
#include "probe/steps.h"

enum {
	FEWEST_PASSES = 3,
	ENOUGH_NS = 1000000000,
	PERIOD_NS = 85000,
	MAX_SAMPLED = 1 << 20,
	MAX_MAPPINGS = 1 << 15,
	MOST_SHOWN = 20,
	MOST_CPUS = 4,
};

static struct os_sampling sampling;
static bool is_sampling;
static struct os_sample *samples;
static struct os_mapping *mappings;
static size_t sample_count, mapping_count;
static struct costs costs;
static uint64_t began_ns;
static int all_cpus;
static double sampled_share; /* of the threads whose operations are the units */

static void keep_sample(const struct os_sample *sample)
{
	if (sample_count == MAX_SAMPLED)
		sampling.limit = "it runs so long that only its start is profiled";
	else
		samples[sample_count++] = *sample;
}

static void keep_mapping(const struct os_mapping *mapping)
{
	if (mapping_count < MAX_MAPPINGS)
		mappings[mapping_count++] = *mapping;
}

/*
 * Each sampled CPU has an event that every fork copies, which on a large machine would
 * be most of the fork. So only the first copy's CPUs are sampled, and they must be few.
 */
static bool start_sampling(const struct point *point)
{
	const uint64_t threads =
	    own_value(point, OWN_AS) ? own_value(point, OWN_COPIES) : 1;
	const uint64_t on_first_cpu = (threads - 1) / (uint64_t)cpus->count + 1;
	struct cpu_pair pair;

	all_cpus = cpus->count;
	sampled_share = 1;
	if (!is_unpinned(point) &&
	    find_cpu_pair(cpus->at, cpus->count,
	                  (enum relation)own_value(point, OWN_CPUS), 0, &pair)) {
		sampled_share = (double)on_first_cpu / (double)threads;
		return os_sampling_start(
		    &sampling, (struct os_cpu[]){{.id = pair.first}, {.id = pair.second}},
		    pair.first == pair.second ? 1 : 2);
	}
	if (cpus->count > MOST_CPUS && cpus->can_pin) {
		cpus_use(MOST_CPUS);
		sampling.limit =
		    "it was profiled on 4 CPUs, as sampling more would slow it";
	}
	return os_sampling_start(&sampling, cpus->at, cpus->count);
}

void why_begin_pass(void)
{
	/* Shared, or every fork of the case would copy their page tables. */
	if (!timed_moments) {
		timed_moments = xshared(sizeof *timed_moments);
		samples = xshared(MAX_SAMPLED * sizeof *samples);
		mappings = xshared(MAX_MAPPINGS * sizeof *mappings);
	}
	if (!costs.passes) {
		began_ns = now_ns();
		sampling = (struct os_sampling){PERIOD_NS, keep_sample,
		                                .on_mapping = keep_mapping};
	}
	timed_moments->count = sample_count = mapping_count = 0;
	os_own_mappings(keep_mapping);
	/* A period can fall in step with the case's loop, so each pass has its own. */
	sampling.period_ns += sampling.period_ns / 17;
	is_sampling = start_sampling(current.point);
}

void why_collect(void)
{
	if (is_sampling)
		os_sampling_drain(&sampling);
}

static int by_address(const void *first, const void *second)
{
	const struct os_symbol *a = first, *b = second;

	return (a->address > b->address) - (a->address < b->address);
}

static void add_timed_samples(void)
{
	/* Not from malloc: a large block would change the allocator that cases measure.
	 */
	const size_t size = (sample_count + 1) * sizeof(struct os_symbol);
	struct os_symbol *symbols = xprivate(size);
	const pid_t supervisor = getpid();
	size_t count = 0;

	for (const struct os_sample *at = samples; at < samples + sample_count; at++) {
		if (at->pid == supervisor || !was_timed(timed_moments, at->ns))
			continue;
		if (at->kernel)
			symbols[count++].address = at->address;
		else
			add_hit(
			    &costs, false,
			    mapping_at(mappings, mapping_count, at->pid, at->address));
	}
	qsort(symbols, count, sizeof *symbols, by_address);
	const char *hidden = count ? os_name_kernel_code(symbols, count) : NULL;

	if (hidden)
		sampling.limit = hidden;
	for (size_t i = 0; i < count; i++)
		add_hit(&costs, true, *symbols[i].name ? symbols[i].name : UNNAMED);
	xmunmap(symbols, size);
}

static void forget_costs(void)
{
	dictionary_free(&costs.names);
	free(costs.at);
	costs = (struct costs){0};
}

bool why_end_pass(const struct result *result)
{
	if (all_cpus > cpus->count)
		cpus_use(all_cpus);
	if (!is_sampling)
		return false;
	os_sampling_stop(&sampling);
	is_sampling = false;
	if (!result) {
		forget_costs();
		return false;
	}
	const struct figure *own = result->metrics;

	if (!result->use.units || *own->stat || own->missing || is_bound(own))
		return false;
	add_timed_samples();
	end_pass(&costs, own->unit == LATENCY ? own->value : 1e9 / own->value,
	         sampling.sample_ns / sampled_share / result->use.units * units_in(own));
	return costs.passes < MAX_PASSES &&
	       (costs.passes < FEWEST_PASSES || now_ns() - began_ns < ENOUGH_NS);
}

static void print_stored(const char *name)
{
	printf("samples %s %.6g %zu %zu %s\n", name, costs.unit_ns, costs.hits,
	       costs.passes, sampling.event);
	for (size_t i = 0; i < costs.count && i < STORED_FUNCTIONS; i++)
		printf("function %s %.4g %.2g %s\n", name, costs.at[i].ns,
		       costs.at[i].error, costs.at[i].name);
}

static void print_cost(double ns, double all_ns, const char *name)
{
	printf("%6.1f%% %10s  %.44s%s\n", 100 * ns / all_ns, three_digits(ns).s,
	       strchr(name, ' ') + 1, starts_with(name, "user") ? " (user)" : "");
}

static void print_shown(const char *name)
{
	double all = 0, rest = 0;

	for (size_t i = 0; i < costs.count; i++) {
		all += costs.at[i].ns;
		rest += i < MOST_SHOWN ? 0 : costs.at[i].ns;
	}
	printf("%s: CPU ns a%s, from %zu samples (%s)\n", name,
	       request->probe->unit == BANDWIDTH ? " MB" : "n operation", costs.hits,
	       sampling.event);
	for (size_t i = 0; i < costs.count && i < MOST_SHOWN; i++)
		print_cost(costs.at[i].ns, all, costs.at[i].name);
	if (rest > 0)
		print_cost(rest, all, "any elsewhere");
}

int print_why(const struct point *point)
{
	const bool taken = costs.passes >= FEWEST_PASSES && costs.hits;

	if (taken) {
		sum_costs(&costs);
		(request->format == RECORD ? print_stored : print_shown)(point->name);
		flush_output();
	} else if (!sampling.limit) {
		sampling.limit = "no profile: its figure is not the cost of an operation";
	}
	if (sampling.limit)
		print_remark("unsampled", point->name, sampling.limit);
	forget_costs();
	return taken ? 0 : EXIT_SKIPPED;
}
