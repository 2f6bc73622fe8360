#include "probe/costs.h"

#include <math.h>
#include <stdlib.h>

#include "base/symbols.h"
#include "base/words.h"

/* A process's own mapping there, or else the latest: it has inherited that one. */
static const char *program_at(const struct os_sampling *all, const struct os_sample *hit)
{
	const struct os_mapping *found = NULL;

	for (const struct os_mapping *at = all->mappings;
	     at < all->mappings + all->mapping_count; at++)
		if (at->start <= hit->address && hit->address < at->end &&
		    (!found || found->pid != hit->pid || at->pid == hit->pid))
			found = at;
	return found && *found->name ? found->name : NULL;
}

/* A name's samples in each pass. */
static double *hits_of(struct dictionary *names, const struct os_sampling *all,
                       const struct os_sample *hit)
{
	const char *name = hit->kernel ? function_at(hit->address) : program_at(all, hit);
	char key[80] = "";

	append(key, sizeof key, "%s %s", hit->kernel ? "kernel" : "user",
	       name ? name : "(unnamed)");
	flatten(key);
	return dictionary_data(names, key, MAX_PASSES * sizeof(double));
}

/*
 * By shares of each pass's own figure, so that a pass that was slow all through changes
 * nothing. A few passes can agree by luck, so the error is at least that of counting.
 */
static struct cost cost_of(const double *hits, const struct pass *passes, size_t count,
                           double unit_ns)
{
	const double n = (double)count;
	double sum = 0, squares = 0, all_hits = 0;

	for (size_t i = 0; i < count; i++) {
		const double ns =
		    hits[i] * passes[i].hit_ns / passes[i].unit_ns * unit_ns;

		sum += ns;
		squares += ns * ns;
		all_hits += hits[i];
	}
	const double variance =
	    fmax((squares - sum * sum / n) / (n - 1) / n, pow(sum / n, 2) / all_hits);

	return (struct cost){.ns = sum / n, sqrt(variance)};
}

static int by_falling_cost(const void *first, const void *second)
{
	const struct cost *a = first, *b = second;

	return (a->ns < b->ns) - (a->ns > b->ns);
}

struct costs costs_of(const struct pass *passes, size_t count)
{
	struct dictionary names = {0};
	struct costs costs = {0};

	for (size_t p = 0; p < count; p++) {
		const struct os_sampling *all = &passes[p].sampling;

		costs.unit_ns += passes[p].unit_ns / (double)count;
		for (size_t i = 0; i < all->count; i++)
			if (was_timed(&passes[p].timed, all->samples[i].ns)) {
				hits_of(&names, all, &all->samples[i])[p]++;
				costs.hits++;
			}
	}
	costs.at = lasting(costs.count = names.count, sizeof *costs.at);
	for (size_t i = 0; i < costs.count; i++) {
		costs.at[i] = cost_of(names.data[i], passes, count, costs.unit_ns);
		costs.at[i].name = kept("%s", names.words[i]);
	}
	dictionary_free(&names);
	qsort(costs.at, costs.count, sizeof *costs.at, by_falling_cost);
	return costs;
}
