#include "probe/place.h"

#include "os/sysfile.h"

enum relation relation_between(const struct os_cpu *a, const struct os_cpu *b)
{
	if (a->id == b->id)
		return SAME_CPU;
	if (a->core == b->core)
		return SMT_SIBLING;
	return a->cache == b->cache && a->node == b->node ? OTHER_CORE : FAR_CORE;
}

int keep_listed_cpus(struct os_cpu *cpus, int count, const char *list, char *why,
                     size_t size)
{
	bool usable[OS_MAX_CPUS] = {false}, listed[OS_MAX_CPUS] = {false};
	int kept = 0, id = 0, last = 0;

	for (int i = 0; i < count; i++)
		usable[cpus[i].id] = true;
	do {
		if (!sysfile_next_range(&list, &id, &last) ||
		    (!*list && list[-1] == ',')) {
			append(why, size, "not a list such as 0,2-3");
			return 0;
		}
		for (; id <= last; listed[id++] = true)
			if (id >= OS_MAX_CPUS || !usable[id]) {
				append(why, size, "this process may not use CPU %d", id);
				return 0;
			}
	} while (*list);
	for (int i = 0; i < count; i++)
		if (listed[cpus[i].id])
			cpus[kept++] = cpus[i];
	return kept;
}

static int ranks[OS_MAX_CPUS]; /* by id */

static int by_rank(const void *a, const void *b)
{
	const struct os_cpu *one = a, *other = b;

	return ranks[one->id] != ranks[other->id] ? ranks[one->id] - ranks[other->id]
	                                          : one->id - other->id;
}

void order_cpus(struct os_cpu *cpus, int count)
{
	for (int i = 0; i < count; i++) {
		int thread = 0, earlier = 0;

		for (int j = 0; j < count; j++) {
			earlier += cpus[j].id < cpus[i].id;
			thread += cpus[j].id < cpus[i].id && cpus[j].core == cpus[i].core;
		}
		/* The lowest CPU tends to take the interrupts, so it is the last of its
		 * kind. */
		ranks[cpus[i].id] =
		    2 * (thread * 2 * OS_FULL_CAPACITY - cpus[i].capacity) + !earlier;
	}
	qsort(cpus, (size_t)count, sizeof *cpus, by_rank);
}

bool find_cpu_pair(const struct os_cpu *cpus, int count, enum relation relation, int copy,
                   struct cpu_pair *pair)
{
	bool taken[OS_MAX_CPUS] = {false};

	if (relation == SAME_CPU) {
		pair->first = pair->second = cpus[copy % count].id;
		return true;
	}
	for (int a = 0; a < count; a++)
		for (int b = a + 1; b < count && !taken[a]; b++) {
			if (taken[b] || relation_between(&cpus[a], &cpus[b]) != relation)
				continue;
			taken[a] = taken[b] = true;
			*pair = (struct cpu_pair){cpus[a].id, cpus[b].id};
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

int sample_cpus(struct os_cpu *cpus, int count, int limit)
{
	unsigned seen = 0; /* a bit for each distance from the first */
	int kept = 1;

	qsort(cpus, (size_t)count, sizeof *cpus, by_id);
	for (; kept < count && kept < limit; kept++) {
		int best = kept, best_score = -1;

		for (int i = kept; i < count; i++) {
			int score = ANY_CPU;

			for (int j = 0; j < kept; j++)
				if (distance(&cpus[i], &cpus[j]) < score)
					score = distance(&cpus[i], &cpus[j]);
			if (!(seen >> distance(&cpus[i], cpus) & 1))
				score += 10;
			if (score > best_score)
				best = i, best_score = score;
		}

		const struct os_cpu chosen = cpus[best];

		cpus[best] = cpus[kept];
		cpus[kept] = chosen;
		seen |= 1U << distance(&chosen, cpus);
	}
	qsort(cpus, (size_t)kept, sizeof *cpus, by_id);
	return kept;
}
