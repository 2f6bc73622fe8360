/* From samples to a profile, and the machine's counters, on fixed data. */
#define _GNU_SOURCE
#include "base/symbols.h"
#include "os/facilities.h"
#include "probe/costs.h"
#include "probe/span.h"
#include "tests/tree.h"

static void only_timed_moments_count(void)
{
	static struct moments moments;

	CHECK(!was_timed(&moments, 5));
	for (uint64_t ns = 10; ns <= 40; ns += 10)
		moments.ns[moments.count++] = ns;
	for (uint64_t ns = 0; ns < 50; ns++)
		CHECK(was_timed(&moments, ns) == (ns / 10 % 2 == 1));
}

static struct pass passes[2];

/* Only moments from 10 to 20 are timed. */
static void add_hits(struct pass *pass, struct os_sample hit, size_t count)
{
	pass->timed.ns[0] = 10;
	pass->timed.ns[1] = 20;
	pass->timed.count = 2;
	while (count--)
		pass->sampling.samples[pass->sampling.count++] = hit;
}

static const char *program_hit(size_t mapping_count, pid_t pid, uint64_t address)
{
	static const struct os_mapping mappings[] = {
	    {100, 200, 1, "parent"}, {100, 200, 2, "own"}, {150, 300, 3, "later"}};

	memcpy(passes->sampling.mappings, mappings, sizeof mappings);
	passes->sampling.mapping_count = mapping_count;
	passes->sampling.count = passes[1].sampling.count = 0;
	add_hits(passes, (struct os_sample){15, address, pid, false}, 1);
	return costs_of(passes, 2).at->name;
}

static void a_process_prefers_its_own_mapping(void)
{
	CHECK_TEXT(program_hit(3, 2, 160), "user own");
	CHECK_TEXT(program_hit(3, 4, 160), "user later");
	CHECK_TEXT(program_hit(1, 4, 160), "user parent");
	CHECK_TEXT(program_hit(3, 2, 300), "user (unnamed)");
}

static void a_slow_pass_changes_no_share(void)
{
	add_symbols("1000 t wanders\n2000 t steady\n");
	for (int slow = 0; slow < 2; slow++) {
		struct pass *pass = &passes[slow];

		pass->sampling.count = 0;
		add_hits(pass, (struct os_sample){15, 0x1000, 1, true}, slow ? 20 : 180);
		add_hits(pass, (struct os_sample){15, 0x2000, 1, true}, 200);
		add_hits(pass, (struct os_sample){25, 0x2000, 1, true}, 77);
		pass->unit_ns = slow ? 300 : 100;
		pass->hit_ns = slow ? 0.75 : 0.25;
	}
	const struct costs costs = costs_of(passes, 2);

	CHECK(costs.count == 2 && costs.hits == 600);
	CHECK_TEXT(costs.at[0].name, "kernel steady");
	CHECK_NEAR(costs.at[0].ns, 100, 1e-6);
	CHECK_NEAR(costs.at[0].error, 5, 1e-6);
	CHECK_NEAR(costs.at[1].ns, 50, 1e-6);
	CHECK_NEAR(costs.at[1].error, 40, 1e-6);
}

static void kernel_addresses_get_their_functions(void)
{
	forget_symbols();
	CHECK(!add_symbols("0000000000000000 T hidden\n"));
	add_symbols("0000000000080000 t in_module\t[ext4]\n"
	            "0000000000001000 T __first\n0000000000001000 T first\n"
	            "0000000000002000 t copy.isra.0\n0000000000003000 D data\n"
	            "0000000000004000 T far_before\n0000000000090000 t copy.cold\n");
	CHECK(!function_at(0x10) && !function_at(0x3008) && !function_at(0x70000));
	CHECK_TEXT(function_at(0x1000), "first");
	CHECK_TEXT(function_at(0x2010), "copy");
	CHECK_TEXT(function_at(0x90004), "copy");
	CHECK_TEXT(function_at(0x80004), "in_module");
	CHECK_TEXT(symbol_at(0x80004), "in_module [ext4]");
	CHECK_TEXT(symbol_at(0x3008), "data");
}

static double activity_named(const char *name)
{
	double counts[OS_ACTIVITIES] = {0};

	os_add_activity(counts, 1);
	for (size_t i = 0; i < OS_ACTIVITIES; i++)
		if (!strcmp(os_activities[i][0], name))
			return counts[i];
	return -1;
}

static void the_machines_counts_are_summed_over_cpus(void)
{
	put("thp_fault_fallback 7\nthp_fault_fallback_charge 9", "/proc/vmstat");
	put("cpu 1 2\nctxt 50\nsoftirq 30 10 20", "/proc/stat");
	put("  CPU0 CPU1\n 24: 8 8 virtio\nIPI0: 3 4 Rescheduling interrupts\n"
	    " TLB:  10  20   TLB shootdowns",
	    "/proc/interrupts");
	CHECK(activity_named("all.huge_fallbacks") == 7);
	CHECK(activity_named("all.switches") == 50);
	CHECK(activity_named("all.softirqs") == 30);
	CHECK(activity_named("all.reschedules") == 7);
	CHECK(activity_named("all.tlb_shootdowns") == 30);
	CHECK(activity_named("all.compactions") == 0);
}

int main(void)
{
	RUN(only_timed_moments_count);
	RUN(a_process_prefers_its_own_mapping);
	RUN(a_slow_pass_changes_no_share);
	RUN(kernel_addresses_get_their_functions);
	RUN_ON_TREE(the_machines_counts_are_summed_over_cpus);
	return TESTS_STATUS;
}
