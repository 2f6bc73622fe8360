/* Choosing CPUs, on made-up machines. */
#include "probe/cpus.h"
#include "tests/check.h"

static struct os_cpu all[OS_MAX_CPUS], by_id[OS_MAX_CPUS];

/* Siblings are numbered side by side, or half the machine apart. */
static int machine(int cores, int threads, int cores_per_cache, bool adjacent)
{
	for (int id = 0; id < cores * threads; id++) {
		const int core = adjacent ? id / threads : id % cores;

		by_id[id] = all[id] = (struct os_cpu){id, core, core / cores_per_cache,
		                                      .node = core / cores_per_cache / 4};
	}
	return cores * threads;
}

static void check_seats(int count, enum relation relation, int wanted)
{
	bool used[OS_MAX_CPUS] = {false};
	struct cpu_pair pair;

	for (int copy = 0; copy < wanted; copy += 1 + copy / 8) {
		CHECK(find_cpu_pair(all, count, relation, copy, &pair));
		CHECK(relation_between(&by_id[pair.first], &by_id[pair.second]) ==
		      relation);
		CHECK(!used[pair.first] && !used[pair.second]);
		used[pair.first] = used[pair.second] = true;
	}
}

static void copies_get_cpus_of_their_own_in_the_right_relation(void)
{
	for (int cores = 16; cores <= 256; cores *= 4)
		for (int adjacent = 0; adjacent <= 1; adjacent++) {
			const int count = machine(cores, 2, 8, adjacent);

			order_cpus(all, count);
			check_seats(count, SAME_CPU, count);
			check_seats(count, SMT_SIBLING, cores);
			check_seats(count, OTHER_CORE, cores / 2);
			check_seats(count, FAR_CORE, cores / 4);
		}
}

static void every_core_is_used_before_any_sibling(void)
{
	const int count = machine(128, 4, 8, true);
	bool used[128] = {false};

	order_cpus(all, count);
	CHECK(all[0].core != 0);
	for (int i = 0; i < 128; i++) {
		CHECK(!used[all[i].core]);
		used[all[i].core] = true;
	}
}

static void the_fastest_kind_of_core_comes_first(void)
{
	for (int first_big = 0; first_big <= 4; first_big += 4) {
		struct cpu_pair pair;
		const int count = machine(8, 1, 8, true);

		for (int id = 0; id < count; id++)
			all[id].capacity = id / 4 == first_big / 4 ? 1024 : 446;
		order_cpus(all, count);
		CHECK(all[0].id == (first_big ? 4 : 1) && all[3].capacity == 1024);
		CHECK(find_cpu_pair(all, count, OTHER_CORE, 0, &pair));
		CHECK(pair.first / 4 == first_big / 4 &&
		      pair.second / 4 == first_big / 4);
	}
}

static void a_hidden_cache_is_not_taken_for_memory(void)
{
	const struct caches altra = {
	    {{64 * KIB, 64}, {MIB, 64}}, 2, 80, .incomplete = true};

	CHECK(size_by_name(&altra, "MEM") >= 128 * MIB &&
	      !tier_name(&altra, 32 * MIB, 1));
	CHECK_TEXT(tier_name(&altra, 256 * KIB, 80), "L2");
}

static void one_cpu_has_no_other(void)
{
	struct cpu_pair pair;

	order_cpus(all, machine(1, 1, 1, true));
	CHECK(find_cpu_pair(all, 1, SAME_CPU, 5, &pair) && pair.first == 0);
	CHECK(!find_cpu_pair(all, 1, OTHER_CORE, 0, &pair));
}

static void a_sample_has_every_relation_and_node(void)
{
	for (int cores = 64; cores <= 256; cores *= 2) {
		const int kept = sample_cpus(all, machine(cores, 2, 8, cores == 128), 6);
		unsigned relations = 0, nodes = 0;

		CHECK(kept == 6);
		for (int i = 0; i < kept; i++) {
			CHECK(!i || all[i].id > all[i - 1].id);
			relations |= 1U << relation_between(all, &all[i]);
			nodes |= 1U << all[i].node;
		}
		CHECK(relations == 15 && __builtin_popcount(nodes) >= 2);
	}
	CHECK(sample_cpus(all, machine(3, 1, 3, true), 6) == 3);
}

int main(void)
{
	RUN(a_sample_has_every_relation_and_node);
	RUN(copies_get_cpus_of_their_own_in_the_right_relation);
	RUN(every_core_is_used_before_any_sibling);
	RUN(the_fastest_kind_of_core_comes_first);
	RUN(a_hidden_cache_is_not_taken_for_memory);
	RUN(one_cpu_has_no_other);
	return TESTS_STATUS;
}
