/* Mapping a file again and again, starting cold, with touches in several orders. */
#include "work/files.h"

enum order { FORWARD, BACKWARDS, GAUSSIAN, UNIFORM };

static uint64_t maps, pages, touches, *offsets, expected, pages_touched;

static uint64_t page_for(uint64_t touch, uint64_t *seed)
{
	double place = -1;

	if (probe_variant() == UNIFORM)
		return random_below(seed, pages);
	if (probe_variant() != GAUSSIAN)
		return probe_variant() == FORWARD ? touch % pages
		                                  : pages - 1 - touch % pages;
	while (place < 0 || place >= 1)
		place = 0.5 + random_normal(seed) / 6;
	return (uint64_t)(place * (double)pages);
}

static double map_and_touch(int fd)
{
	const uint64_t start = now_ns();
	unsigned char *map = xmmap(pages * page_size(), PROT_READ, MAP_SHARED, fd);
	uint64_t sum = 0;

	for (uint64_t i = 0; i < touches; i++)
		sum += map[offsets[i]];
	xmunmap(map, pages * page_size());
	check_sum(sum, expected);
	probe_alive();
	return (double)(now_ns() - start);
}

static int cold_file(void)
{
	uint64_t seed = 1;
	unsigned char byte = 0;

	need_real_disk();
	probe_need_memory(pages * page_size() + touches * sizeof *offsets);

	const int fd = xopen(make_file("data", pages * page_size()), O_RDONLY);
	bool *seen = xcalloc(pages, sizeof *seen);

	offsets = xcalloc(touches, sizeof *offsets);
	for (uint64_t i = 0; i < touches; i++, expected += byte, probe_alive()) {
		const uint64_t page = page_for(i, &seed);

		xread_at(fd, &byte, 1, offsets[i] = page * page_size());
		pages_touched += !seen[page];
		seen[page] = true;
	}
	make_cold(fd, pages * page_size());
	return fd;
}

static void measure(void)
{
	const int fd = cold_file();
	double warm = 0;

	usage_start(ASIDE);

	const double cold = map_and_touch(fd);

	for (uint64_t i = 1; i < maps; i++)
		warm += map_and_touch(fd);

	const struct usage used = usage_stop();
	const double once = warm / (double)(maps - 1);

	need_disk_reads(pages_touched * page_size());
	need_clock_for(fmin(cold, warm));
	probe_report((struct figure){.value = cold - once, .resolution = once});
	report_detail("touch", "a touch, with it",
	              (cold + warm) / (double)(maps * touches), LATENCY);
	report_detail("warm", "a touch, after it", once / (double)touches, LATENCY);
	/* Kernels split CPU time between the two by the tick. */
	probe_report((struct figure){"system", "system time", used.system_ns,
	                             .role = DETAIL, .resolution = 1e7});
	probe_report((struct figure){"user", "user time", used.user_ns, .role = DETAIL,
	                             .resolution = 1e7});
}

static const struct probe_param params[] = {
    {"maps", "times that the file is mapped", PARAM_COUNT, &maps, "100", .min = 2,
     .phrase = "%s maps"},
    {"pages", "pages in the file", PARAM_COUNT, &pages, "512", .min = 1,
     .phrase = "%s pages"},
    {"touches", "reads of one byte in each mapping", PARAM_COUNT, &touches, "2560",
     .min = 1, .max = 100000000, .phrase = "%s touches"},
};

static const struct probe_case cases[] = {
    {"forward", "page-in, forward", "Page after page, round and round.",
     .measure = measure, .variant = FORWARD, .detail = ""},
    {"backwards", "page-in, backwards", "The same from the end.", .measure = measure,
     .variant = BACKWARDS, .detail = ""},
    {"gaussian", "page-in, gaussian",
     "Around the middle; a deviation is a sixth of the file.", .measure = measure,
     .variant = GAUSSIAN, .detail = ""},
    {"uniform", "page-in, uniform", "Anywhere, at random.", .measure = measure,
     .variant = UNIFORM},
};

PROBE("lat_paging",
      "Maps an evicted file many times. The paging-in time is the first mapping's time "
      "less the mean of the others; a touch includes its share of mmap and munmap.",
      MAPPINGS, LATENCY, FILES | DISK | OPTIONAL, CASES(cases), PARAMS(params))
