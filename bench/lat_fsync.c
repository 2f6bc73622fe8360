/* The cost of making a small write durable. */
#include "work/files.h"

static uint64_t size;
static struct data_file file;

static void set_up(void)
{
	file = *make_data_files(1, size, SYNCED);
}

REPEAT(run, (transfer_file(WRITES, file, size), MUST(os_sync(file.fd, probe_variant()))))

static const struct probe_param params[] = {
    {"size", "bytes written", PARAM_SIZE, &size, "4k", 's', .min = 1, .max = 64 * MIB},
};

static const struct probe_case cases[] = {
    {"fsync", "write + fsync",
     "Overwriting the start of a file, and fsync. No headline: most of it is a wait for "
     "the device, which in a guest follows the host's load from minute to minute.",
     set_up, run, .check = check_data_files, .detail = "size=4k",
     .guards = "extra cache flushes by the file system"},
    {"fdatasync", "write + fdatasync",
     "The same with fdatasync, which need not save the times.", set_up, run,
     .check = check_data_files, .variant = true, .detail = "size=4k"},
};

PROBE("lat_fsync", "The cost of a durable write.", DISK_IO, LATENCY, FILES | DISK,
      CASES(cases), PARAMS(params), .operand = DIR_OPERAND)
