/* How many pages the TLBs reach, and what a miss costs. */
#include "work/further.h"
#include "work/memory.h"

static uint64_t size, cost;

static void measure(void)
{
	const uint64_t most = size / page_size();
	char *spread = fresh_buffer(size, NORMAL_PAGES);
	char *packed = fresh_buffer(most * line_size(), LARGEST_PAGES);
	const double hit = load_latency(packed, 4 * line_size());
	uint64_t pages[MAX_STAIRS] = {0};
	double heights[MAX_STAIRS] = {0};
	struct plateau levels[MAX_STAIRS];
	size_t count = 0;

	for (uint64_t lines = 4; lines <= most; lines = next_rung(lines)) {
		/* What it adds to a load if each of these lines has a page of its own. */
		const double apart = chain_latency(
		    (struct chain){spread, lines, page_size(), .skew = line_size()});

		pages[count] = lines;
		heights[count++] =
		    hit + fmax(apart - load_latency(packed, lines * line_size()), 0);
	}
	need_normal_pages(spread, size);

	const size_t found = find_plateaus(heights, count, levels);

	if (found < 2 || !count)
		skip("no clear step in up to %" PRIu64 " pages", most);
	probe_report((struct figure){.value = levels[1].height - hit});
	report_cycles(levels[1].height - hit);
	probe_report((struct figure){"reach", "pages", (double)pages[levels[0].edge],
	                             NUMBER, .role = BESIDE});

	/* A walk has no plateau: it slows as the page tables leave the cache. */
	const bool walks =
	    levels[1].edge + 2 < count && heights[count - 1] > 2 * levels[1].height;
	const char *missing = walks ? NULL : "no second step";

	probe_report((struct figure){"reach2", "second level's pages",
	                             (double)pages[levels[1].edge], NUMBER, DETAIL,
	                             .missing = missing});
	probe_report((struct figure){"walk", "missing both levels",
	                             heights[count - 1] - hit, .role = DETAIL,
	                             .missing = missing});
}

static const struct probe_param params[] = {
    {"size", "the most memory to try", PARAM_SIZE, &size, "32m", 'M', .min = MIB,
     .memory = 1},
    LINE_PARAM,
    {"cost", "print lmbench's line, with the cost of a miss", PARAM_SWITCH, &cost,
     .flag = 'c', .unnamed = true},
};

static const struct probe_case cases[] = {
    {"miss", "TLB miss",
     "A random chain with one line in each normal page, less one with as many lines "
     "packed together. The first step is the first TLB's reach and miss; the walk is at "
     "the most pages.",
     .measure = measure, .flags = SLOW, .cost_ms = 150},
};

PROBE("tlb", "The reach of the TLBs, and the cost of missing them.", MEMORY_LATENCY,
      LATENCY, CASES(cases), PARAMS(params))
