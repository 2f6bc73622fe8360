#include "probe/cpus.h"

#include "os/sysfile.h"

static struct cpus usable;
const struct cpus *const cpus = &usable;

void cpus_read(void)
{
	usable.count = os_cpus(usable.at);
	usable.can_pin = !pin_to_all();
	order_cpus(usable.at, usable.count);
}

static bool is_usable(int id)
{
	for (int i = 0; i < usable.count; i++)
		if (usable.at[i].id == id)
			return true;
	return false;
}

void cpus_restrict(const char *list)
{
	bool listed[OS_MAX_CPUS] = {false};
	const char *rest = list;
	int count = 0;

	do {
		int id = 0, last = 0;

		if (!sysfile_next_range(&rest, &id, &last) ||
		    matches_any(list, "*[!0-9]"))
			bad_usage("--cpus %s: not a list such as 0,2-3", list);
		for (; id <= last; listed[id++] = true)
			if (!is_usable(id))
				bad_usage("--cpus %s: this process may not use CPU %d",
				          list, id);
	} while (*rest);
	if (!usable.can_pin)
		skip("--cpus: this system cannot pin a process to a CPU");
	for (int i = 0; i < usable.count; i++)
		if (listed[usable.at[i].id])
			usable.at[count++] = usable.at[i];
	usable.listed = true;
	order_cpus(usable.at, usable.count = count);
}

void cpus_use(int count)
{
	usable.count = count;
	if (usable.can_pin)
		MUST(pin_to_all());
}

int pin_to_all(void)
{
	int ids[OS_MAX_CPUS];

	for (int i = 0; i < cpus->count; i++)
		ids[i] = cpus->at[i].id;
	return os_pin(ids, cpus->count);
}

void pin_to(int cpu)
{
	if (cpu >= 0 && os_pin(&cpu, 1))
		fail_errno("cannot move to CPU %d", cpu);
}

enum relation relation_between(const struct os_cpu *a, const struct os_cpu *b)
{
	if (a->id == b->id)
		return SAME_CPU;
	if (a->core == b->core)
		return SMT_SIBLING;
	return a->cache == b->cache && a->node == b->node ? OTHER_CORE : FAR_CORE;
}

static int ranks[OS_MAX_CPUS]; /* by id */

static int by_rank(const void *a, const void *b)
{
	const struct os_cpu *one = a, *other = b;

	return ranks[one->id] != ranks[other->id] ? ranks[one->id] - ranks[other->id]
	                                          : one->id - other->id;
}

void order_cpus(struct os_cpu *all, int count)
{
	for (int i = 0; i < count; i++) {
		int thread = 0, earlier = 0;

		for (int j = 0; j < count; j++) {
			earlier += all[j].id < all[i].id;
			thread += all[j].id < all[i].id && all[j].core == all[i].core;
		}
		/* The lowest CPU tends to take the interrupts, so it is the last of its
		 * kind. */
		ranks[all[i].id] =
		    2 * (thread * 2 * OS_FULL_CAPACITY - all[i].capacity) + !earlier;
	}
	qsort(all, (size_t)count, sizeof *all, by_rank);
}

bool find_cpu_pair(const struct os_cpu *all, int count, enum relation relation, int copy,
                   struct cpu_pair *pair)
{
	bool taken[OS_MAX_CPUS] = {false};

	if (relation == SAME_CPU) {
		pair->first = pair->second = all[copy % count].id;
		return true;
	}
	for (int a = 0; a < count; a++)
		for (int b = a + 1; b < count && !taken[a]; b++) {
			if (taken[b] || relation_between(&all[a], &all[b]) != relation)
				continue;
			taken[a] = taken[b] = true;
			*pair = (struct cpu_pair){all[a].id, all[b].id};
			if (!copy--)
				return true;
		}
	return false;
}

/* How far apart two CPUs are: another node is beyond another cache. */
static int distance(const struct os_cpu *a, const struct os_cpu *b)
{
	return (int)relation_between(a, b) + (a->node != b->node);
}

static int by_id(const void *a, const void *b)
{
	return ((const struct os_cpu *)a)->id - ((const struct os_cpu *)b)->id;
}

int sample_cpus(struct os_cpu *all, int count, int limit)
{
	unsigned seen = 0; /* a bit for each distance from the first */
	int kept = 1;

	qsort(all, (size_t)count, sizeof *all, by_id);
	for (; kept < count && kept < limit; kept++) {
		int best = kept, best_score = -1;

		for (int i = kept; i < count; i++) {
			int score = ANY_CPU;

			for (int j = 0; j < kept; j++)
				if (distance(&all[i], &all[j]) < score)
					score = distance(&all[i], &all[j]);
			if (!(seen >> distance(&all[i], all) & 1))
				score += 10;
			if (score > best_score)
				best = i, best_score = score;
		}

		const struct os_cpu chosen = all[best];

		all[best] = all[kept];
		all[kept] = chosen;
		seen |= 1U << distance(&chosen, all);
	}
	qsort(all, (size_t)kept, sizeof *all, by_id);
	return kept;
}
