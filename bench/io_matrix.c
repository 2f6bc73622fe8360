/* IOzone's automatic mode: file size by record length. */
#include "work/cold.h"
#include "work/pattern.h"

enum kind { WRITE, CACHED, COLD };

static uint64_t size, record;
static struct pattern pattern;
static int fd;

static void set_up(void)
{
	if (record > size)
		skip("the record is longer than the file");
	if (probe_variant() == CACHED)
		probe_need_memory(size);
	else
		need_real_disk();
	probe_need_disk(size);
	pattern = pattern_new(record);
	fd = pattern_file(0, probe_variant() == WRITE ? 0 : size);
	probe_per_op((double)size);
}

OPERATION(write_anew)
{
	probe_pause();
	MUST(ftruncate(fd, 0));
	xsync(fd);
	probe_resume();
	pattern_write_file(&pattern, fd, 0, size);
	xsync(fd);
}

OPERATION(read_cold)
{
	probe_pause();
	make_cold(fd, size);

	const struct usage before = usage_now();

	probe_resume();
	pattern_read_file(&pattern, fd, size);
	probe_pause();
	need_disk_reads(usage_since(before).blocks_read, size);
	probe_resume();
}

REPEAT(run_cached, pattern_read_file(&pattern, fd, size))

static void check(void)
{
	pattern_check_file(fd, 0, size);
}

static const struct probe_param params[] = {
    {"size", "the file", PARAM_SIZE, &size, "8m", 's', .min = 4 * KIB, .disk = 1},
    {"reclen", "bytes in a read or write", PARAM_SIZE, &record, "16k", 'r', .min = 1,
     .max = 64 * MIB, .phrase = "by %s"},
};

#define GRID                                                                             \
	.detail = "size=1m,8m/reclen=512,16k,1m", .axes = "size,reclen", .cost_ms = 100, \
	.full = "size=64k/reclen=512..64k size=1m..256m*4/reclen=512..1m",               \
	.full_ms = 500

static const struct probe_case cases[] = {
    {"write", "write + fsync", "Writing a new file, and its fsync.", set_up, write_anew,
     .check = check, .variant = WRITE, .headline = "size=8m/reclen=16k", GRID},
    {"cached", "cached read", "Reading it again: memory, not disk.", set_up, run_cached,
     .check = check, .variant = CACHED, GRID},
    {"cold", "cold read", "Reading it after eviction.", set_up, read_cold, .check = check,
     .variant = COLD, GRID},
};

PROBE("io_matrix", "Sequential I/O by file size and record length.", DISK_IO, BANDWIDTH,
      FILES | DISK | OPTIONAL, CASES(cases), PARAMS(params), .operand = DIR_OPERAND)
