/* --why: the supervisor samples a few passes of a point, and prints where time went. */
#include <sys/wait.h>

#include "base/symbols.h"
#include "os/sysfile.h"
#include "probe/costs.h"
#include "probe/current.h"
#include "probe/steps.h"

enum {
	FEWEST_PASSES = 3,
	ENOUGH_NS = 1000000000,
	PERIOD_NS = 90000,
	PERIOD_STEP_NS = 5623,
	MOST_SHOWN = 20,
	MOST_CPUS = 4,
};

/* Shared, or every fork of the case would copy their page tables. */
static struct pass *passes, *pass;
static size_t pass_count; /* that gave a figure */
static bool is_sampling;
static uint64_t began_ns;
static int all_cpus;
static double sampled_share; /* of the threads whose operations are the units */

/*
 * Each sampled CPU has an event that every fork copies, which on a large machine would
 * be most of the fork. So only the first copy's CPUs are sampled, and they must be few.
 */
static bool start_sampling(const struct point *point, uint64_t period_ns)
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
		    &pass->sampling, period_ns,
		    (struct os_cpu[]){{.id = pair.first}, {.id = pair.second}},
		    pair.first == pair.second ? 1 : 2);
	}
	if (cpus->count > MOST_CPUS && cpus->can_pin) {
		cpus_use(MOST_CPUS);
		pass->sampling.limit =
		    "it was profiled on 4 CPUs, as sampling more would slow it";
	}
	return os_sampling_start(&pass->sampling, period_ns, cpus->at, cpus->count);
}

void why_begin_pass(void)
{
	if (!passes) {
		passes = xshared(MAX_PASSES * sizeof *passes);
		began_ns = now_ns();
	}
	pass = &passes[pass_count];
	timed_moments = &pass->timed;
	/* A period can fall in step with the case's loop, so each pass has its own. */
	is_sampling =
	    start_sampling(current.point, PERIOD_NS + pass_count * PERIOD_STEP_NS);
}

void why_collect(void)
{
	if (is_sampling)
		os_sampling_drain(&pass->sampling);
}

static void forget_passes(void)
{
	if (passes)
		xmunmap(passes, MAX_PASSES * sizeof *passes);
	passes = NULL;
	pass_count = 0;
}

bool why_end_pass(const struct result *result)
{
	const bool sampled = is_sampling;

	if (all_cpus > cpus->count)
		cpus_use(all_cpus);
	if (sampled)
		os_sampling_stop(&pass->sampling);
	is_sampling = false;
	if (!result)
		forget_passes();
	if (!result || !sampled)
		return false;
	const struct figure *own = result->metrics;

	if (!result->use.units || *own->stat || own->missing || is_bound(own))
		return false;
	pass->unit_ns = own->unit == LATENCY ? own->value : 1e9 / own->value;
	pass->hit_ns =
	    pass->sampling.sample_ns / sampled_share / result->use.units * units_in(own);
	return ++pass_count < MAX_PASSES &&
	       (pass_count < FEWEST_PASSES || now_ns() - began_ns < ENOUGH_NS);
}

/* Returns NULL, or why the kernel's functions have no names. */
static const char *learn_symbols(void)
{
	FILE *list = sysfile_open("proc/kallsyms");
	char line[256];
	size_t known = 0;

	if (!list)
		return "no kernel functions: they need /proc/kallsyms (CONFIG_KALLSYMS)";
	while (fgets(line, sizeof line, list))
		known = add_symbols(line);
	fclose(list);
	return known ? NULL
	             : "no kernel functions: their names need root and "
	               "kernel.kptr_restrict below 2";
}

static void print_stored(const char *name, struct costs costs)
{
	printf("samples %s %.6g %zu %zu %s\n", name, costs.unit_ns, costs.hits,
	       pass_count, pass->sampling.event);
	for (size_t i = 0; i < costs.count && i < STORED_FUNCTIONS; i++)
		printf("function %s %.4g %.2g %s\n", name, costs.at[i].ns,
		       costs.at[i].error, costs.at[i].name);
}

static void print_cost(double ns, double all_ns, const char *name)
{
	printf("%6.1f%% %10s  %.44s%s\n", 100 * ns / all_ns, three_digits(ns).s,
	       strchr(name, ' ') + 1, starts_with(name, "user") ? " (user)" : "");
}

static void print_shown(const char *name, struct costs costs)
{
	double all = 0, rest = 0;

	for (size_t i = 0; i < costs.count; i++) {
		all += costs.at[i].ns;
		rest += i < MOST_SHOWN ? 0 : costs.at[i].ns;
	}
	printf("%s: CPU ns a%s, from %zu samples (%s)\n", name,
	       request->probe->unit == BANDWIDTH ? " MB" : "n operation", costs.hits,
	       pass->sampling.event);
	for (size_t i = 0; i < costs.count && i < MOST_SHOWN; i++)
		print_cost(costs.at[i].ns, all, costs.at[i].name);
	if (rest > 0)
		print_cost(rest, all, "any elsewhere");
}

static int print_profile(const char *name)
{
	const char *limit = NULL, *hidden = NULL;
	struct costs costs = {0};

	if (pass_count >= FEWEST_PASSES) {
		hidden = learn_symbols();
		costs = costs_of(passes, pass_count);
	}
	for (const struct pass *at = passes; at <= pass; at++)
		limit = at->sampling.limit ? at->sampling.limit : limit;
	for (size_t i = 0; hidden && i < costs.count; i++)
		if (starts_with(costs.at[i].name, "kernel"))
			limit = hidden;
	if (costs.hits)
		(request->format == RECORD ? print_stored : print_shown)(name, costs);
	else if (!limit)
		limit = "no profile: its figure is not the cost of an operation";
	flush_output();
	if (limit)
		print_remark("unsampled", name, limit);
	return costs.hits ? 0 : EXIT_SKIPPED;
}

/* In a process of its own: the symbols would swell the heap that later cases inherit. */
int print_why(const struct point *point)
{
	int status;

	flush_output();
	const pid_t printer = xfork();

	if (!printer)
		_exit(print_profile(point->name));
	MUST(waitpid(printer, &status, 0));
	forget_passes();
	return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILED;
}
