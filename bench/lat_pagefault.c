/* The cost of a page fault. */
#include <sys/mman.h>

#include "work/files.h"

static uint64_t size;
static struct cached_file file;

static void set_up_file(void)
{
	size = size_or_whole_file(size);
	file = cached_file(size);
}

static void fault_file(void)
{
	const size_t page = page_size();
	uint64_t sum = 0;

	probe_pause();

	unsigned char *map = xmmap(size, PROT_READ, MAP_SHARED, file.fd);

	probe_resume();
	for (uint64_t at = 0; at < size; at += page)
		sum += map[at];
	probe_pause();
	xmunmap(map, size);
	check_sum(sum, file.page_sum);
	probe_resume();
}

REPEAT(run_file, fault_file())

static void count_faults(struct tally *tally)
{
	const uint64_t pages = tally->ops * ((size + page_size() - 1) / page_size());

	tally->ops = tally->minor_faults + tally->major_faults;
	if (!tally->ops)
		skip("this system counts no page faults");
	probe_report((struct figure){"page", "per page", tally->ns / (double)pages,
	                             .role = BESIDE, .spread = tally->spread});
}

static const struct probe_param params[] = {
    {"size", "how much is mapped", PARAM_SIZE, &size, "4m", .min = 4 * KIB, .memory = 1},
    PRIVATE_FILE_PARAM,
};

static const struct probe_case cases[] = {
    {"file", "fault, cached file",
     "Reading a byte of each page of a new mapping, per fault that the kernel counted "
     "and "
     "per page: one fault may map many. mmap and munmap are left out.",
     set_up_file, run_file, count_faults, .flags = FILES},
};

PROBE("lat_pagefault", "The cost of page faults.", MAPPINGS, LATENCY, CASES(cases),
      PARAMS(params), .operand = FILE_OPERAND)
