/* The cost of making a small write durable. */
#include "work/cold.h"
#include "work/pattern.h"

static uint64_t size;
static struct pattern pattern;
static int fd;

static void set_up(void)
{
	need_real_disk();
	probe_need_disk(size);
	pattern = pattern_new(size);
	fd = pattern_file(0, size);
}

REPEAT(run,
       (pattern_write_file(&pattern, fd, 0, size), MUST(os_sync(fd, probe_variant()))))

static void check(void)
{
	pattern_check_file(fd, 0, size);
}

static const struct probe_param params[] = {
    {"size", "bytes written", PARAM_SIZE, &size, "4k", 's', .min = 1, .max = 64 * MIB},
};

static const struct probe_case cases[] = {
    {"fsync", "write + fsync",
     "Overwriting the start of a file, and fsync. No headline: most of it is a wait for "
     "the device, which in a guest follows the host's load from minute to minute.",
     set_up, run, .check = check, .detail = "size=4k",
     .guards = "extra cache flushes by the file system"},
    {"fdatasync", "write + fdatasync",
     "The same with fdatasync, which need not save the times.", set_up, run,
     .check = check, .variant = true, .detail = "size=4k"},
};

PROBE("lat_fsync", "The cost of a durable write.", DISK_IO, LATENCY, FILES | DISK,
      CASES(cases), PARAMS(params), .operand = DIR_OPERAND)
