/* IOzone's automatic mode: file size by record length. */
#include "work/files.h"

static uint64_t size, record;
static struct data_file file;

static void set_up(void)
{
	if (record > size)
		skip("the record is longer than the file");
	file = *make_data_files(1, size, probe_variant());

	probe_per_op((double)size);
}

OPERATION(pass)
{
	reset_file(file, probe_variant());
	transfer_file(probe_variant() == EMPTY ? WRITES | SYNCS : READS, file, record);
	if (probe_variant() == COLD)
		need_disk_reads(size);
}

static const struct probe_param params[] = {
    {"size", "the file", PARAM_SIZE, &size, "8m", 's', .min = 4 * KIB, .disk = 1},
    {"reclen", "bytes in a read or write", PARAM_SIZE, &record, "16k", 'r', .min = 1,
     .max = 64 * MIB, .phrase = "by %s"},
};

#define GRID                                                                             \
	.detail = "size=1m,8m/reclen=512,16k,1m", .axes = "size,reclen", .cost_ms = 100, \
	.full = "size=64k/reclen=512..64k size=1m..256m*4/reclen=512..1m",               \
	.full_ms = 500, .check = check_data_files

static const struct probe_case cases[] = {
    {"write", "write + fsync", "Writing a new file, and its fsync.", set_up, pass,
     .variant = EMPTY, .headline = "size=8m/reclen=16k", GRID},
    {"cached", "cached read", "Reading it again: memory, not disk.", set_up, pass,
     .variant = CACHED, GRID},
    {"cold", "cold read", "Reading it after eviction.", set_up, pass, .variant = COLD,
     GRID},
};

PROBE("io_matrix", "Sequential I/O by file size and record length.", DISK_IO, BANDWIDTH,
      FILES | DISK | OPTIONAL, CASES(cases), PARAMS(params), .operand = DIR_OPERAND)
