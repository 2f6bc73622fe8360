#include "work/memory.h"

#include "work/further.h"

/* A sibling thread takes part of its core's caches for a while, so look again. */
enum { LOOKS = 3, LARGEST_OWN_CACHE = 4 * MIB };

#define NO_MISSES 0.02 /* within the noise */

static char *buffer;

uint64_t next_rung(uint64_t size)
{
	return size & (size - 1) ? size / 3 * 4 : size / 2 * 3;
}

int plateau_of_level(const struct plateau *plateaus, size_t count, const uint64_t *sizes,
                     const struct caches *reported, int level)
{
	/* Only a step after it shows that a plateau is a cache. */
	if (!reported->count)
		return (size_t)level < count && plateaus[level].ends ? level : -1;
	for (size_t i = 0; i < count && plateaus[i].ends; i++) {
		const uint64_t first = sizes[plateaus[i].first];
		const uint64_t last = sizes[plateaus[i].last];

		if (first < reported->level[level].size &&
		    last <= 2 * reported->level[level].size &&
		    (!level || last > reported->level[level - 1].size))
			return (int)i;
	}
	return -1;
}

/* 32, 36, 40, ... 60, 64, 72, ...: a cache has some ways, each a power of two. */
static uint64_t next_fine_rung(uint64_t size)
{
	uint64_t step = 1;

	while (16 * step <= size)
		step *= 2;
	return size + step;
}

static uint64_t lowest_bit(uint64_t size)
{
	return size & -size;
}

/*
 * A step that is steep from its very foot begins at the cache's size. But if pages lie
 * scattered, some sets overflow early and others late. The size is then somewhere on a
 * ramp, and the roundest one there is the likeliest. Misses are shares of all loads.
 */
static uint64_t size_at_step(const uint64_t *sizes, const double *misses, size_t count)
{
	uint64_t roundest = 0;
	double steepest = 0;
	size_t foot = 0;

	while (foot + 1 < count && misses[foot + 1] < 0.05)
		foot++;
	for (size_t i = foot; i < count; i++) {
		const double next = i + 1 < count ? misses[i + 1] : misses[i];

		if ((misses[i] > 0.15 || next >= 0.5) &&
		    lowest_bit(sizes[i]) > lowest_bit(roundest))
			roundest = sizes[i];
		if (misses[i] >= 0.5)
			break;
		steepest = fmax(steepest, next - misses[i]);
	}
	if (foot + 1 < count && misses[foot] < NO_MISSES &&
	    misses[foot + 1] - misses[foot] > steepest * 2 / 3)
		return sizes[foot];
	return roundest;
}

uint64_t cache_size(const struct plateau *plateau, const uint64_t *sizes, uint64_t limit,
                    double (*latency_at)(uint64_t size))
{
	uint64_t fine[MAX_STAIRS] = {sizes[plateau->last - 1]};
	double misses[MAX_STAIRS];
	size_t count = 0;

	for (int look = 0; look < LOOKS; look++) {
		/* Up to the second size in a row that mostly misses: one may be noise. */
		for (size_t i = 0, past = 0;
		     past < 2 && i + 1 < MAX_STAIRS && fine[i] <= limit; i++) {
			if (i == count)
				misses[count++] = INFINITY;
			/* Large sizes are slow, so only a spike is looked at again. */
			const bool spike = i + 1 < count && misses[i] > misses[i + 1];
			const bool doubtful =
			    fine[i] <= LARGEST_OWN_CACHE ? misses[i] >= NO_MISSES : spike;

			/* The stack and the clock need a little of the cache too. */
			if (isinf(misses[i]) || doubtful)
				misses[i] =
				    fmin(misses[i],
				         (latency_at(fine[i] - fine[i] / 64) -
				          plateau->height) /
				             (plateau->next_height - plateau->height));
			past = misses[i] < 0.5 ? 0 : past + 1;
			fine[i + 1] = next_fine_rung(fine[i]);
		}
	}
	for (size_t i = count; i-- > 1;)
		misses[i - 1] = fmin(misses[i - 1], misses[i]);

	const uint64_t size = size_at_step(fine, misses, count);

	/* A shared cache's step can have moved away since. */
	return size ? size : sizes[plateau->edge];
}

static double latency_at(uint64_t size)
{
	return load_latency(buffer, size);
}

static void report_cache(double ns, uint64_t size, uint64_t reported)
{
	const char *note = size == reported
	                       ? NULL
	                       : kept("the system reports %s",
	                              reported ? size_text(reported).s : "no size");

	probe_report((struct figure){.value = ns});
	report_cycles(ns);
	probe_report(
	    (struct figure){"size", "size", (double)size, BYTES, BESIDE, .note = note});
}

void measure_cache(void)
{
	const struct caches *reported = machine_caches();
	const int level = probe_variant();
	const uint64_t stated = reported->level[level].size,
	               below = level ? reported->level[level - 1].size : 0;
	const uint64_t limit =
	    min_u64(stated ? 16 * stated : 2 * MIB << 4 * level,
	            min_u64(size_by_name(reported, "MEM"), probe_memory_budget()));
	uint64_t sizes[MAX_STAIRS];
	double heights[MAX_STAIRS];
	struct plateau all[MAX_STAIRS];
	size_t count = 0;

	if (reported->count && level >= reported->count)
		skip("the system reports no such cache");
	probe_need_memory(page_size());
	buffer = fresh_buffer(limit, LARGEST_PAGES);

	/* Ever larger sizes, until this plateau has ended, and still has at a second
	 * look. */
	for (uint64_t size = KIB; size <= limit; size = next_rung(size)) {
		if (size < below)
			continue;
		sizes[count] = size;
		heights[count++] = latency_at(size);

		int ours = plateau_of_level(all, find_plateaus(heights, count, all),
		                            sizes, reported, level);

		if (ours < 0)
			continue;
		for (size_t i = all[ours].first;
		     i < count && sizes[i] <= LARGEST_OWN_CACHE; i++)
			heights[i] = fmin(heights[i], latency_at(sizes[i]));
		ours = plateau_of_level(all, find_plateaus(heights, count, all), sizes,
		                        reported, level);
		if (ours >= 0) {
			report_cache(all[ours].height,
			             cache_size(&all[ours], sizes, limit, latency_at),
			             stated);
			return;
		}
	}
	skip("no clear plateau with a step after it, within %s MiB",
	     three_digits((double)limit / MIB).s);
}

void measure_main_memory(void)
{
	const uint64_t size = size_by_name(machine_caches(), "MEM");

	if (size > probe_memory_budget())
		skip("the memory budget does not reach beyond the caches (%s)",
		     size_text(size).s);

	buffer = touched_buffer(size, LARGEST_PAGES);

	const double before = latency_at(size / 2), ns = latency_at(size);
	const char *note =
	    got_huge_pages(buffer, size) ? NULL : "no huge pages: TLB misses count";

	probe_report((struct figure){
	    .value = ns,
	    .note = ns > 1.5 * before ? "no clear plateau: still rising" : note});
	report_cycles(ns);
}
