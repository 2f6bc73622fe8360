/* From samples to a profile, and the machine's counters, on fixed data. */
#define _GNU_SOURCE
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

static void a_process_prefers_its_own_mapping(void)
{
	static const struct os_mapping mappings[] = {
	    {100, 200, 1, "parent"}, {100, 200, 2, "own"}, {150, 300, 3, "later"}};

	CHECK_TEXT(mapping_at(mappings, 3, 2, 160), "own");
	CHECK_TEXT(mapping_at(mappings, 3, 4, 160), "later");
	CHECK_TEXT(mapping_at(mappings, 1, 4, 160), "parent");
	CHECK_TEXT(mapping_at(mappings, 3, 2, 300), "(unnamed)");
}

static void add_hits(struct costs *costs, const char *name, size_t count)
{
	while (count--)
		add_hit(costs, true, name);
}

static void a_slow_pass_changes_no_share(void)
{
	static struct costs costs;

	for (int slow = 0; slow < 2; slow++) {
		add_hits(&costs, "wanders", slow ? 20 : 180);
		add_hits(&costs, "steady", 200);
		end_pass(&costs, slow ? 300 : 100, slow ? 0.75 : 0.25);
	}
	sum_costs(&costs);
	CHECK(costs.count == 2 && costs.hits == 600);
	CHECK_TEXT(costs.at[0].name, "kernel steady");
	CHECK_NEAR(costs.at[0].ns, 100, 1e-6);
	CHECK_NEAR(costs.at[0].error, 5, 1e-6);
	CHECK_NEAR(costs.at[1].ns, 50, 1e-6);
	CHECK_NEAR(costs.at[1].error, 40, 1e-6);
}

static void kernel_addresses_get_their_functions(void)
{
	static const char *const wanted[] = {"", "first", "copy",      "copy",
	                                     "", "",      "in_module", "copy"};
	struct os_symbol symbols[] = {{0x10, ""},    {0x1000, ""}, {0x2010, ""},
	                              {0x2020, ""},  {0x3008, ""}, {0x70000, ""},
	                              {0x80004, ""}, {0x90004, ""}};

	put("0000000000080000 t in_module\t[ext4]\n"
	    "0000000000001000 T __first\n0000000000001000 T first\n"
	    "0000000000002000 t copy.isra.0\n0000000000003000 D data\n"
	    "0000000000004000 T far_before\n0000000000090000 t copy.cold",
	    "/proc/kallsyms");
	CHECK(!os_name_kernel_code(symbols, COUNT(symbols)));
	for (size_t i = 0; i < COUNT(symbols); i++)
		CHECK_TEXT(symbols[i].name, wanted[i]);
	put("0000000000000000 T first", "/proc/kallsyms");
	CHECK(os_name_kernel_code(symbols, COUNT(symbols)) && !*symbols[1].name);
}

static uint64_t activity_named(const char *name)
{
	struct os_activity activity[OS_ACTIVITIES];

	for (size_t i = os_activity(activity); i--;)
		if (!strcmp(activity[i].name, name))
			return activity[i].count;
	return UINT64_MAX;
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
	RUN_ON_TREE(kernel_addresses_get_their_functions);
	RUN_ON_TREE(the_machines_counts_are_summed_over_cpus);
	return TESTS_STATUS;
}
