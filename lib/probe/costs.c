#include "probe/costs.h"

#include <math.h>
#include <stdlib.h>

const char *mapping_at(const struct os_mapping *mappings, size_t count, pid_t pid,
                       uint64_t address)
{
	const struct os_mapping *found = NULL;

	for (const struct os_mapping *at = mappings; at < mappings + count; at++)
		if (at->start <= address && address < at->end &&
		    (!found || found->pid != pid || at->pid == pid))
			found = at;
	return found && *found->name ? found->name : UNNAMED;
}

void add_hit(struct costs *costs, bool kernel, const char *name)
{
	char key[OS_NAME + 8] = "";

	append(key, sizeof key, "%s %s", kernel ? "kernel" : "user", name);
	flatten(key);
	const uint32_t index = dictionary_add(&costs->names, key);

	if (index == costs->count)
		PUSH(costs->at, costs->count)->name = costs->names.words[index];
	costs->at[index].hits[costs->passes]++;
	costs->hits++;
}

void end_pass(struct costs *costs, double unit_ns, double hit_ns)
{
	costs->hit_share[costs->passes++] = hit_ns / unit_ns;
	costs->unit_ns += (unit_ns - costs->unit_ns) / (double)costs->passes;
}

static int by_falling_cost(const void *first, const void *second)
{
	const struct cost *a = first, *b = second;

	return (a->ns < b->ns) - (a->ns > b->ns);
}

/*
 * By shares of each pass's own figure, so that a pass that was slow all through changes
 * nothing. A few passes can agree by luck, so the error is at least that of counting.
 */
void sum_costs(struct costs *costs)
{
	const double passes = (double)costs->passes;

	for (struct cost *cost = costs->at; cost < costs->at + costs->count; cost++) {
		double ns[MAX_PASSES], hits = 0, squares = 0;

		for (size_t i = 0; i < costs->passes; i++) {
			ns[i] = cost->hits[i] * costs->hit_share[i] * costs->unit_ns;
			cost->ns += ns[i] / passes;
			hits += cost->hits[i];
		}
		for (size_t i = 0; i < costs->passes; i++)
			squares += (ns[i] - cost->ns) * (ns[i] - cost->ns);
		cost->error = fmax(sqrt(squares / fmax(passes - 1, 1) / passes),
		                   cost->ns / sqrt(hits));
	}
	qsort(costs->at, costs->count, sizeof *costs->at, by_falling_cost);
}
